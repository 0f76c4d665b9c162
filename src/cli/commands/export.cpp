#include <fmt/core.h>

#include <memory>

#include "base/strings.hpp"
#include "classroom/grade.hpp"
#include "cli/session.hpp"
#include "engine/judge.hpp"
#include "engine/score/score.hpp"
#include "engine/submission/included.hpp"
#include "export/autograder.hpp"
#include "export/package/package.hpp"
#include "export/statement/page.hpp"
#include "export/summary.hpp"

namespace judge::cli {
namespace {

struct ExportArguments {
  std::vector<std::string> problems;
  std::string format;
  bool student = false;
  bool html = false;
  bool gradescope = false;
  std::string assignment;
  std::string out;
};

ExitStatus export_autograder(Session& session, const ExportArguments& arguments) {
  const fs::path file = arguments.out.empty() ? "autograder.zip" : arguments.out;
  if (!file.has_filename() || fs::is_directory(file)) {
    throw Error({display_path(file)}, "this is a folder, but the autograder is one file",
                "Give --out a name such as autograder.zip.");
  }
  if (name_exists(file) && !exporting::is_autograder_zip(file)) {
    throw Error({display_path(file)}, "this exists already, and is no autograder of judge's",
                "Remove it, or give --out another name.");
  }
  exporting::Autograder autograder{.entries = classroom::choose_problems(
                                       session.course(), arguments.assignment, arguments.problems),
                                   .is_unconfined = session.options().sandbox == "none"};
  for (CourseProblem& entry : autograder.entries) {
    autograder.problems.push_back(session.open_problem(entry));
    engine::settle_points(autograder.problems.back(), entry);
    // The export lacks the solutions that a limit may have been inferred from.
    if (const Problem& problem = autograder.problems.back(); problem.is_icpc()) {
      entry.limits.time = problem.limits.time;
    }
  }
  write_file(file, autograder_zip(session.course(), autograder));
  print(session.wants_json() ? autograder_json(autograder, file)
                             : render_autograder(autograder, file));
  return ExitStatus::all_is_well;
}

/// "2025-09", "legacy", "student", "html" or "gradescope".
std::string chosen_export(const ExportArguments& arguments) {
  std::vector<std::string> chosen;
  if (arguments.student) chosen.emplace_back("student");
  if (arguments.html) chosen.emplace_back("html");
  if (arguments.gradescope) chosen.emplace_back("gradescope");
  if (!arguments.format.empty()) {
    const std::vector<std::string> versions{"2025-09", "legacy"};
    if (!contains(versions, arguments.format)) {
      throw Error(fmt::format("unknown format '{}'", arguments.format),
                  suggest(arguments.format, versions));
    }
    chosen.push_back(arguments.format);
  }
  if (chosen.size() > 1) {
    throw Error("export writes one thing at a time",
                "Give only one of --format, --student, --html and --gradescope.");
  }
  return chosen.empty() ? "2025-09" : chosen.front();
}

/// The standard allows only a-z and digits in a package's name.
std::string package_name(const std::string& wanted) {
  std::string name = to_lower(wanted);
  std::erase_if(name, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); });
  return name.empty() ? "problem" : name;
}

fs::path export_path(const ExportArguments& arguments, const std::string& id) {
  const fs::path given = fs::path(arguments.out).lexically_normal();
  if (!given.empty()) return given.has_filename() ? given : given.parent_path();
  if (arguments.html) return id + ".html";
  return arguments.student ? fs::path(id + "-practice") : fs::path("export") / package_name(id);
}

exporting::Export whole_package(Session& session, const Problem& problem,
                                const CourseProblem& entry, const std::string& format) {
  const auto judge_filed = [&](const package::FiledSolution& solution) {
    return engine::judge_submission(session.engine(), problem, entry,
                                    engine::read_package_program(problem, solution.source));
  };
  using exporting::Version;
  return exporting::standard_package(
      problem, entry, format == "legacy" ? Version::legacy : Version::modern, judge_filed);
}

ExitStatus export_problem(Session& session, const ExportArguments& arguments,
                          const std::string& format) {
  if (arguments.problems.size() != 1 || !arguments.assignment.empty()) {
    throw Error("export needs one problem, unless it makes a Gradescope autograder",
                "Name one: judge export PROBLEM. Or add --gradescope.");
  }
  const CourseProblem entry = course::find_problem(session.course(), arguments.problems.front());
  exporting::Summary summary{entry.id, format, export_path(arguments, entry.id)};
  exporting::require_free(summary.path);
  const Problem problem = session.open_problem(entry);
  summary.warnings = problem.warnings;
  if (arguments.html) {
    exporting::write_new_file(summary.path, exporting::statement_page(problem, summary.warnings));
  } else {
    const exporting::Export package = arguments.student
                                          ? exporting::practice_kit(problem)
                                          : whole_package(session, problem, entry, format);
    exporting::write_new_package(summary.path, package);
    summary.warnings.insert(summary.warnings.end(), package.notes.begin(), package.notes.end());
    for (const Language& language : session.course().languages) {
      if (language.time_factor == 1) continue;
      summary.warnings.push_back(fmt::format(
          "The time_factor of {} in judge.yaml is left out, so such programs get the plain limit.",
          language.id));
    }
    if (const std::string name = summary.path.stem();
        !arguments.student && name != package_name(name)) {
      summary.warnings.emplace_back("Other judges may ask for a name of only a-z and digits.");
    }
  }
  print(session.wants_json() ? summary_json(summary) : render_summary(summary));
  return ExitStatus::all_is_well;
}

}  // namespace

Command export_command() {
  const auto given = std::make_shared<ExportArguments>();
  return {.name = "export",
          .summary = "Pack a problem for another judge or for students",
          .example = "judge export varlen --format legacy --out varlen.zip",
          .arguments = {{"PROBLEM", &given->problems,
                         "An id from judge.yaml, or a package. --gradescope takes any number"},
                        {"--format", &given->format,
                         "The ICPC package: 2025-09 (default) or legacy", "VERSION"},
                        {"--student", &given->student, "Make a practice kit without secrets"},
                        {"--html", &given->html, "Make one offline page of the statement"},
                        {"--gradescope", &given->gradescope, "Make a Gradescope autograder"},
                        {"--assignment", &given->assignment,
                         "With --gradescope: the problems of this assignment", "NAME"},
                        {"--out", &given->out, "Where it goes. A package ending in .zip is zipped",
                         "PATH"}},
          .run = [given](Session& session) {
            const std::string format = chosen_export(*given);
            return given->gradescope ? export_autograder(session, *given)
                                     : export_problem(session, *given, format);
          }};
}

}  // namespace judge::cli
