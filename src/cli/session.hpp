#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "course/course.hpp"
#include "engine/engine.hpp"
#include "report/style.hpp"

namespace judge::cli {

/// The options that every command takes.
struct CommonOptions {
  bool json = false;
  std::optional<std::uint64_t> jobs;
  bool no_cache = false;
  std::string cache_dir;
  std::string sandbox;
  std::string config;

  std::vector<Argument> arguments();
};

/// One use of the program: its options, and what follows from them, made when first needed.
class Session {
 public:
  /// Throws if an option's value is wrong.
  explicit Session(const CommonOptions& options);

  const CommonOptions& options() const { return options_; }
  bool wants_json() const { return options_.json; }
  /// For stdout.
  const report::Style& style() const { return style_; }
  const Course& course();
  const engine::EngineOptions& engine_options() const { return engine_options_; }
  Engine& engine();

  /// The named problems, else those of the course, else the package in the current folder.
  std::vector<CourseProblem> problems_named(const std::vector<std::string>& names,
                                            std::string_view command);
  /// Reads a submission that the user has named.
  Submission open_submission(const fs::path& path);
  /// Loads the problem and follows no recipe. With one, it has no secret tests.
  Problem open_problem_as_written(const CourseProblem& entry);
  /// Loads the problem, ready to be judged, and generates whatever its recipe has not yet given.
  Problem open_problem(const CourseProblem& entry);
  /// The same, but a time limit that must be inferred is left to the caller.
  Problem open_untimed_problem(const CourseProblem& entry);

  /// Warns of trouble with the cache.
  void finish();

 private:
  void add_generated_tests(Problem& problem, CourseProblem entry);
  /// For the generated data of a package that cannot be written to.
  fs::path spare_folder(const fs::path& package);
  const fs::path& temporary_folder();

  const CommonOptions& options_;
  engine::EngineOptions engine_options_;
  report::Style style_;
  std::optional<Course> course_;
  std::optional<TempFolder> temporary_;
  int problems_made_ = 0;
  std::unique_ptr<Engine> engine_;
};

/// Writes to stdout.
void print(std::string_view text);
/// Writes "judge: <text>" to stderr, made printable.
void complain(std::string_view text);

}  // namespace judge::cli
