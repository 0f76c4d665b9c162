#include "cli/session.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "authoring/generate/generate.hpp"
#include "authoring/generate/missing_tests.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/check/check.hpp"
#include "engine/host/host.hpp"
#include "engine/submission/sources.hpp"
#include "engine/time_limit.hpp"
#include "package/load.hpp"
#include "report/text/progress.hpp"

namespace judge::cli {
namespace {

constexpr std::uint64_t most_jobs = 1024;

std::optional<sandbox::Level> parse_level(const std::string& name) {
  using sandbox::Level;
  if (name.empty() || name == "auto") return std::nullopt;
  std::vector<std::string> names{"auto"};
  for (const Level level : {Level::namespaces, Level::landlock, Level::none}) {
    if (name == to_string(level)) return level;
    names.emplace_back(to_string(level));
  }
  throw Error(fmt::format("unknown sandbox level '{}'", name), suggest(name, names));
}

engine::EngineOptions engine_options_from(const CommonOptions& options) {
  if (options.jobs && (*options.jobs == 0 || *options.jobs > most_jobs)) {
    throw Error(fmt::format("--jobs must be from 1 to {}", most_jobs),
                "Leave it out to use every core.");
  }
  engine::EngineOptions engine{.jobs = options.jobs ? *options.jobs : engine::host::usable_cores(),
                               .level = parse_level(options.sandbox)};
  if (!options.no_cache) {
    engine.store_folder = options.cache_dir.empty() ? engine::default_store_folder()
                                                    : fs::absolute(options.cache_dir);
  }
  return engine;
}

/// Here the user chose the file, so a language that we do not know is wrong usage, not CE.
void require_known_language(const Submission& submission, const fs::path& path,
                            const Course& course) {
  if (!engine::prepare_sources(submission, course.languages, "").has_unknown_extension) return;
  const std::string extension = path.extension();
  throw Error({display_path(path)},
              fs::is_directory(path)
                  ? "no file in this folder has the extension of a known language"
              : extension.empty() ? "this file has no extension to tell its language by"
                                  : "no known language has the extension " + extension,
              engine::known_extensions_remedy(course.languages));
}

}  // namespace

std::vector<Argument> CommonOptions::arguments() {
  return {
      {"--json", &json, "Print one JSON document instead of text"},
      {"-j,--jobs", &jobs, "How many programs run at once (default: one for each core)", "N"},
      {"--no-cache", &no_cache, "Neither use nor keep stored results"},
      {"--cache-dir", &cache_dir, "Where results are stored (default: ~/.cache/judge)", "DIR"},
      {"--sandbox", &sandbox, "auto (default), namespaces, landlock or none", "LEVEL"},
      {"--config", &config, "The course file (default: the nearest judge.yaml)", "FILE"},
  };
}

Session::Session(const CommonOptions& options)
    : options_(options),
      engine_options_(engine_options_from(options)),
      style_(report::style_for(STDOUT_FILENO)) {}

const Course& Session::course() {
  if (!course_) {
    course_ = course::load_course(
        options_.config.empty() ? std::nullopt : std::optional<fs::path>(options_.config),
        fs::current_path());
  }
  return *course_;
}

Engine& Session::engine() {
  if (!engine_) {
    engine_ = std::make_unique<Engine>(course().languages, engine_options_);
    if (!course().file.empty()) engine_->runner.keep_private(course().file);
    // A host without a sandbox gets one message, not a JE for every student.
    engine_->runner.level();
  }
  return *engine_;
}

std::vector<CourseProblem> Session::problems_named(const std::vector<std::string>& names,
                                                   std::string_view command) {
  if (names.empty() && !course().problems.empty()) return course().problems;
  if (names.empty() && fs::exists("problem.yaml")) return {course::find_problem(course(), ".")};
  if (names.empty()) {
    throw Error("no problem was named, and no judge.yaml lists any",
                fmt::format("Give the path of a package: judge {} PROBLEM", command));
  }
  std::vector<CourseProblem> entries;
  entries.reserve(names.size());
  for (const std::string& name : names) entries.push_back(course::find_problem(course(), name));
  return entries;
}

Submission Session::open_submission(const fs::path& path) {
  Submission submission = engine::read_submission(path);
  submission.path = fs::weakly_canonical(path);
  require_known_language(submission, path, course());
  return submission;
}

Problem Session::open_problem_as_written(const CourseProblem& entry) {
  Problem problem = package::load_problem(entry, course(), package::SecretTests::unless_generated);
  if (problem.unpacked) engine().runner.keep_private(entry.path);
  if (!authoring::has_missing_tests(problem)) return problem;
  engine().runner.keep_private(problem.folder);
  report::Progress progress("Generating " + problem.id, 0);
  authoring::make_missing_tests(
      engine(), problem, temporary_folder() / std::to_string(++problems_made_), progress.updater());
  return problem;
}

Problem Session::open_problem(const CourseProblem& entry) {
  Problem problem = open_untimed_problem(entry);
  engine::infer_time_limit(engine(), problem);
  return problem;
}

Problem Session::open_untimed_problem(const CourseProblem& entry) {
  Problem problem = open_problem_as_written(entry);
  if (!problem.recipe.empty()) add_generated_tests(problem, entry);
  package::require_tests(problem);
  engine::require_valid_flags(problem, problem.tests);
  engine().runner.keep_private(problem.folder);
  return problem;
}

void Session::add_generated_tests(Problem& problem, CourseProblem entry) {
  engine().runner.keep_private(problem.folder);
  report::Progress progress("Generating " + problem.id, 0);
  const authoring::ProvidedTests provided = authoring::provide_tests(
      engine(), problem, [&] { return spare_folder(problem.folder); }, progress.updater());
  entry.path = provided.folder;
  Problem with_data = package::load_problem(entry, course());
  problem.tests = std::move(with_data.tests);
  problem.scoring = std::move(with_data.scoring);
  for (const auto& warnings : {with_data.warnings, provided.warnings}) {
    for (const std::string& warning : warnings) {
      if (!contains(problem.warnings, warning)) problem.warnings.push_back(warning);
    }
  }
}

fs::path Session::spare_folder(const fs::path& package) {
  if (const auto held = engine().store.hold_generated(package)) return *held;
  return temporary_folder() / sha256(package.native()).hex();
}

const fs::path& Session::temporary_folder() {
  if (!temporary_) engine().runner.keep_private(temporary_.emplace().path());
  return temporary_->path();
}

void Session::finish() {
  if (!engine_) return;
  if (const std::string trouble = engine_->store.trouble(); !trouble.empty()) complain(trouble);
}

void print(std::string_view text) { write_all(STDOUT_FILENO, text, "the output"); }

void complain(std::string_view text) {
  std::fputs(fmt::format("judge: {}\n", printable(trim(text))).c_str(), stderr);
}

}  // namespace judge::cli
