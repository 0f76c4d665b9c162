#include <fmt/core.h>

#include "app/authoring.hpp"
#include "base/strings.hpp"
#include "engine/judge.hpp"
#include "engine/score/score.hpp"
#include "engine/submission/included.hpp"
#include "export/autograder.hpp"
#include "export/package/package.hpp"
#include "export/statement/page.hpp"

namespace judge::app {
namespace {

/// The standard allows only a-z and digits in a package's name.
std::string package_name(const std::string& wanted) {
  std::string name = to_lower(wanted);
  std::erase_if(name, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); });
  return name.empty() ? "problem" : name;
}

fs::path export_path(const ExportRequest& request, const std::string& id) {
  const fs::path given = fs::path(request.out).lexically_normal();
  if (!given.empty()) return given.has_filename() ? given : given.parent_path();
  if (request.format == ExportFormat::html) return id + ".html";
  if (request.format == ExportFormat::student) return id + "-practice";
  return fs::path("export") / package_name(id);
}

exporting::Export package_of(Workspace& workspace, const Problem& problem,
                             const CourseProblem& entry, ExportFormat format) {
  if (format == ExportFormat::student) return exporting::practice_kit(problem, workspace.course());
  Engine& engine = workspace.engine();
  const auto judge_filed = [&](const package::FiledSolution& solution) {
    return engine::judge_submission(engine, problem, entry,
                                    engine::read_package_program(problem, solution.source),
                                    {.penalises = false});
  };
  using exporting::Version;
  return exporting::standard_package(
      problem, entry, format == ExportFormat::legacy ? Version::legacy : Version::modern,
      judge_filed);
}

report::AutograderSummary summary_of(const exporting::Autograder& autograder,
                                     const fs::path& file) {
  report::AutograderSummary summary{file, autograder.entries};
  for (const CourseProblem& entry : autograder.entries) summary.max_total += entry.points;
  summary.max_total = engine::tidy_points(summary.max_total);
  for (const Problem& problem : autograder.problems) append(summary.warnings, problem.warnings);
  if (autograder.is_unconfined) {
    summary.warnings.emplace_back("With --sandbox none, it runs submissions unconfined.");
  }
  return summary;
}

}  // namespace

report::ExportSummary export_problem(Workspace& workspace, const ExportRequest& request,
                                     const OnStep& on_step) {
  const CourseProblem entry = workspace.find_problem(request.problem);
  report::ExportSummary summary{entry.id, request.format, export_path(request, entry.id)};
  const fs::path path = workspace.locate(summary.path);
  exporting::require_free(path);
  const Problem problem = workspace.open_problem(entry, on_step);
  summary.warnings = problem.warnings;
  if (request.format == ExportFormat::html) {
    exporting::write_new_file(path, exporting::statement_page(problem, summary.warnings));
    return summary;
  }
  const exporting::Export package = package_of(workspace, problem, entry, request.format);
  exporting::write_new_package(path, package);
  append(summary.warnings, package.notes);
  for (const Language& language : workspace.course().languages) {
    if (language.time_factor == 1) continue;
    summary.warnings.push_back(fmt::format(
        "The time_factor of {} in judge.yaml is left out, so such programs get the plain limit.",
        language.id));
  }
  if (const std::string name = summary.path.stem();
      request.format != ExportFormat::student && name != package_name(name)) {
    summary.warnings.emplace_back("Other judges may ask for a name of only a-z and digits.");
  }
  return summary;
}

report::AutograderSummary export_autograder(Workspace& workspace, const AutograderRequest& request,
                                            const OnStep& on_step) {
  const fs::path given = request.file.empty() ? "autograder.zip" : request.file;
  const fs::path file = workspace.locate(given);
  if (!file.has_filename() || fs::is_directory(file)) {
    throw Error({display_path(file)}, "this is a folder, but the autograder is one file",
                "Give --out a name such as autograder.zip.");
  }
  if (name_exists(file) && !exporting::is_autograder_zip(file)) {
    throw Error({display_path(file)}, "this exists already, and is no autograder of judge's",
                "Remove it, or give --out another name.");
  }
  exporting::Autograder autograder{
      .entries = workspace.choose_problems(request.assignment, request.problems),
      .is_unconfined = workspace.options().engine.level == sandbox::Level::none};
  for (CourseProblem& entry : autograder.entries) {
    autograder.problems.push_back(workspace.open_problem(entry, on_step));
    engine::settle_points(autograder.problems.back(), entry);
    // The limit is stated, since the export lacks the solutions that it may be inferred from.
    if (const Problem& problem = autograder.problems.back(); problem.is_icpc()) {
      entry.limits.time = problem.limits.time;
    }
  }
  remove_abandoned(file.parent_path());
  write_file(file, autograder_zip(workspace.course(), autograder));
  return summary_of(autograder, given);
}

}  // namespace judge::app
