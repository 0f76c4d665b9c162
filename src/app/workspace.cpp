#include "app/workspace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/generate/generate.hpp"
#include "authoring/generate/missing_tests.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/check/check.hpp"
#include "engine/submission/included.hpp"
#include "engine/time_limit.hpp"
#include "engine/unit/unit_cases.hpp"
#include "package/load.hpp"

namespace judge::app {
namespace {

/// Here the user chose the file, so a language that we do not know is wrong usage, not CE.
void require_known_language(const Submission& submission, const fs::path& path,
                            const CourseProblem& entry, const Course& course) {
  const engine::Sources sources =
      engine::prepare_sources(submission, course.languages, "", course.encoding);
  if (!sources.has_unknown_extension) return;
  if (engine::holds_header(submission) && package::takes_libraries(entry, course)) return;
  const std::string extension = path.extension();
  throw Error({display_path(path)},
              fs::is_directory(path)
                  ? "no file in this folder has the extension of a known language"
              : extension.empty() ? "this file has no extension to tell its language by"
                                  : "no known language has the extension " + extension,
              engine::known_extensions_remedy(course.languages));
}

std::vector<fs::path> secrets_of(const Course& course) {
  std::vector<fs::path> secrets = transformed(course.problems, &CourseProblem::path);
  if (!course.file.empty()) secrets.push_back(course.file);
  return secrets;
}

}  // namespace

Workspace::Workspace(WorkspaceOptions options)
    : options_(std::move(options)),
      course_(course::load_course(locate(options_.config), options_.folder)) {
  if (course_.file.empty() && !options_.kit.empty()) {
    package::take_compile_flags_of_kit(locate(options_.kit), course_);
  }
  append(options_.engine.private_paths, secrets_of(course_));
}

std::shared_ptr<Workspace> Workspace::read_again() {
  WorkspaceOptions given = options_;
  // The constructor appended the old course's paths. They are removed, so that a problem that has
  // since been moved is no longer listed at its old place.
  std::vector<fs::path>& secrets = given.engine.private_paths;
  secrets.resize(secrets.size() - secrets_of(course_).size());
  auto fresh = std::make_shared<Workspace>(std::move(given));
  engine::Builder& builder = engine().builder;
  builder.set_private_paths(fresh->options_.engine.all_private_paths());
  fresh->has_old_languages_ = fresh->course_.languages != builder.languages();
  fresh->course_.languages = builder.languages();
  fresh->engine_ = engine_;
  return fresh;
}

Engine& Workspace::engine() {
  const std::lock_guard lock(mutex_);
  if (!engine_) {
    engine_ = std::make_shared<Engine>(course_.languages, options_.engine);
    // Asking now gives a host without a sandbox one error, and not a JE for every student.
    engine_->runner.level();
  }
  return *engine_;
}

std::string Workspace::cache_trouble() {
  const std::lock_guard lock(mutex_);
  return engine_ ? engine_->store.trouble() : "";
}

CourseProblem Workspace::find_problem(const std::string& id_or_path) const {
  return course::find_problem(course_, id_or_path, options_.folder);
}

std::vector<CourseProblem> Workspace::choose_problems(
    const std::string& assignment, const std::vector<std::string>& ids_or_paths) const {
  std::vector<std::string> assigned;
  if (!assignment.empty()) assigned = course::find_assignment(course_, assignment).problems;
  if (assigned.empty() && ids_or_paths.empty()) {
    if (!course_.problems.empty()) return course_.problems;
    throw Error({course_.file.empty() ? "" : display_path(course_.file)},
                course_.file.empty() ? "there is no judge.yaml here or above to name the problems"
                                     : "there are no problems to grade",
                "List them under 'problems:' in judge.yaml, or give each with --problem.");
  }
  std::vector<CourseProblem> chosen;
  for (const std::string& name : ids_or_paths.empty() ? assigned : ids_or_paths) {
    CourseProblem entry = find_problem(name);
    if (!assigned.empty() && !contains(assigned, entry.id)) {
      throw Error(fmt::format("the assignment '{}' has no problem '{}'", assignment, entry.id),
                  suggest(entry.id, assigned));
    }
    const auto same = std::ranges::find(chosen, entry.id, &CourseProblem::id);
    if (same == chosen.end()) {
      chosen.push_back(std::move(entry));
    } else if (same->path != entry.path) {
      throw Error(fmt::format("two problems are named '{}'", entry.id),
                  "Give them ids of their own in judge.yaml.");
    }
  }
  return chosen;
}

std::vector<CourseProblem> Workspace::problems_at_hand(
    const std::vector<std::string>& ids_or_paths) const {
  std::vector<CourseProblem> entries =
      ids_or_paths.empty() ? course_.problems : std::vector<CourseProblem>();
  for (const std::string& name : ids_or_paths) entries.push_back(find_problem(name));
  if (entries.empty() && fs::exists(locate("problem.yaml"))) return {find_problem(".")};
  return entries;
}

Submission Workspace::open_submission(const fs::path& name, const CourseProblem& entry) const {
  const fs::path path = locate(name);
  Submission submission = engine::read_submission(path);
  submission.path = fs::weakly_canonical(path);
  require_known_language(submission, path, entry, course_);
  return submission;
}

Problem Workspace::open_problem_as_written(const CourseProblem& entry, const OnStep& on_step) {
  Problem problem = package::load_problem(entry, course_, package::SecretTests::unless_generated);
  if (authoring::has_missing_tests(problem)) {
    authoring::make_missing_tests(engine(), problem,
                                  temporary_folder() / std::to_string(++problems_made_),
                                  on_step("Generating " + problem.id));
  }
  if (problem.unit_tests) {
    engine::add_unit_cases(engine(), problem, on_step("Listing the cases of " + problem.id));
    package::review_tests(entry, problem);
  }
  return problem;
}

Problem Workspace::open_problem(const CourseProblem& entry, const OnStep& on_step) {
  Problem problem = open_untimed_problem(entry, on_step);
  engine::infer_time_limit(engine(), problem);
  return problem;
}

Problem Workspace::open_untimed_problem(const CourseProblem& entry, const OnStep& on_step) {
  Problem problem = open_problem_as_written(entry, on_step);
  if (!problem.recipe.empty()) add_generated_tests(problem, entry, on_step);
  package::require_tests(problem);
  package::warn_of_stray_hints(problem);
  engine::require_valid_flags(problem, problem.tests);
  return problem;
}

void Workspace::add_generated_tests(Problem& problem, CourseProblem entry, const OnStep& on_step) {
  // The data of a package that cannot be written to goes to the cache, if there is room.
  const auto spare_folder = [&] {
    const std::optional<fs::path> held = engine().store.hold_generated(problem.folder);
    return held ? *held : temporary_folder() / sha256(problem.folder.native()).hex();
  };
  const authoring::ProvidedTests provided = authoring::provide_tests(
      engine(), problem, spare_folder, on_step("Generating " + problem.id));
  entry.path = provided.folder;
  Problem with_data = package::load_problem(entry, course_);
  problem.tests = std::move(with_data.tests);
  problem.scoring = std::move(with_data.scoring);
  for (const auto& warnings : {with_data.warnings, provided.warnings}) {
    for (const std::string& warning : warnings) {
      if (!contains(problem.warnings, warning)) problem.warnings.push_back(warning);
    }
  }
}

fs::path Workspace::temporary_folder() {
  const std::lock_guard lock(mutex_);
  if (!temporary_) temporary_.emplace();
  return temporary_->path();
}

void Workspace::require_being_in_course(const fs::path& work) const {
  const fs::path path = locate(work);
  if (!course_.file.empty() || !path_exists(path)) return;
  const fs::path file = course::load_course({}, fs::canonical(path).parent_path()).file;
  if (file.empty()) return;
  throw Error("there is no judge.yaml here or above",
              fmt::format("Run this in {}, or add --config {}", display_path(file.parent_path()),
                          shell_quote(display_path(file))));
}

CourseProblem Workspace::find_problem_for(const std::string& problem,
                                          const std::string& submission) const {
  const fs::path path = locate(problem);
  if (!contains(ids_of(course_.problems), problem) && file_exists(path) &&
      language::language_of_file(course_.languages, problem) != nullptr) {
    throw Error({display_path(problem)}, "this is a submission, and the problem comes first",
                fmt::format("Swap them: {} {}", shell_quote(submission), shell_quote(problem)));
  }
  if (!contains(problem, '/') && !path_exists(path)) {
    require_being_in_course(submission);
  }
  return find_problem(problem);
}

}  // namespace judge::app
