#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "engine/engine.hpp"
#include "engine/on_progress.hpp"

/// The use cases: everything that a user can ask of judge. Each is a function that takes a request,
/// does the work, and returns a value or throws an Error. Most work in a Workspace.
///
/// This library reads and writes the user's files, runs programs through the engine, starts Slurm's
/// commands, and reads the clock for the server's deadlines. It prints nothing and uses no network.
/// Relative paths start from the Workspace's folder, and not from the working directory.
namespace judge::app {

/// Called when a long step begins, with its name: "Grading". What it returns is told how far the
/// step is, and is destroyed when the step ends.
using OnStep = std::function<engine::OnProgress(const std::string& step)>;

/// The OnStep of a caller that shows no progress.
inline engine::OnProgress unwatched(const std::string& /*step*/) {
  return [](std::size_t, std::size_t) {};
}

struct WorkspaceOptions {
  /// Absolute. The search for judge.yaml starts here, and so does every relative path in a request.
  fs::path folder;
  /// The course file. Empty for the nearest one.
  std::string config;
  engine::EngineOptions engine;
  /// A package that may be a practice kit. If there is no course, the kit's compile flags are used.
  std::string kit;

  /// Where a request's path leads. An empty one means that none was given, and stays empty.
  fs::path locate(const fs::path& path) const { return path.empty() ? path : folder / path; }
};

/// A course, and the engine that judges for it. Any number of threads may share one. It keeps no
/// problem, so a package that has been edited only has to be opened again.
class Workspace {
 public:
  /// Reads the course.
  explicit Workspace(WorkspaceOptions options);

  /// Reads the course again into a new workspace that shares this engine, so the languages stay as
  /// they were. From then on, the engine hides the new course's problems from every program.
  std::shared_ptr<Workspace> read_again();
  /// Whether judge.yaml had other languages than the engine's when it was read again.
  bool has_old_languages() const { return has_old_languages_; }

  const WorkspaceOptions& options() const { return options_; }
  fs::path locate(const fs::path& path) const { return options_.locate(path); }
  const Course& course() const { return course_; }
  /// Starts the engine when it is first needed. Throws if this host has no sandbox.
  Engine& engine();
  /// What has gone wrong with the cache so far, if anything.
  std::string cache_trouble();

  CourseProblem find_problem(const std::string& id_or_path) const;
  /// Like find_problem, but it also explains two slips: running in the wrong folder, and swapping
  /// PROBLEM and SUBMISSION.
  CourseProblem find_problem_for(const std::string& problem, const std::string& submission) const;
  /// Throws if the current folder is in no course although `work` lies in one. Requests that need a
  /// course call this.
  void require_being_in_course(const fs::path& work) const;
  /// The named problems, else the assignment's, else all of the course.
  std::vector<CourseProblem> choose_problems(const std::string& assignment,
                                             const std::vector<std::string>& ids_or_paths) const;
  /// The named problems, else all of the course, else the package in the folder, else none.
  std::vector<CourseProblem> problems_at_hand(const std::vector<std::string>& ids_or_paths) const;
  /// Reads a submission that the user has named for this problem.
  Submission open_submission(const fs::path& name, const CourseProblem& entry) const;

  /// Loads the problem without following its recipe, so a problem that has one gets no secret
  /// tests.
  Problem open_problem_as_written(const CourseProblem& entry, const OnStep& on_step);
  /// Loads the problem, ready to be judged, and generates whatever its recipe has not yet given.
  Problem open_problem(const CourseProblem& entry, const OnStep& on_step);
  /// Like open_problem, but if the time limit must be inferred, that is left to the caller.
  Problem open_untimed_problem(const CourseProblem& entry, const OnStep& on_step);

 private:
  void add_generated_tests(Problem& problem, CourseProblem entry, const OnStep& on_step);
  fs::path temporary_folder();

  WorkspaceOptions options_;
  Course course_;
  bool has_old_languages_ = false;
  std::atomic<int> problems_made_ = 0;
  /// Guards the members below.
  std::mutex mutex_;
  std::optional<TempFolder> temporary_;
  std::shared_ptr<Engine> engine_;
};

}  // namespace judge::app
