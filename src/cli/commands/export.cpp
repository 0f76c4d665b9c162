#include <fmt/core.h>

#include <memory>

#include "app/authoring.hpp"
#include "base/strings.hpp"
#include "cli/session.hpp"
#include "report/json/json.hpp"
#include "report/text/text.hpp"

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

app::ExportFormat chosen_format(const ExportArguments& arguments) {
  const std::vector<std::string> versions{"2025-09", "legacy"};
  if (!arguments.format.empty() && !contains(versions, arguments.format)) {
    throw Error(fmt::format("unknown format '{}'", arguments.format),
                suggest(arguments.format, versions));
  }
  const bool choices[] = {!arguments.format.empty(), arguments.student, arguments.html,
                          arguments.gradescope};
  if (std::ranges::count(choices, true) > 1) {
    throw Error("export writes one thing at a time",
                "Give only one of --format, --student, --html and --gradescope.");
  }
  if (arguments.student) return app::ExportFormat::student;
  if (arguments.html) return app::ExportFormat::html;
  return arguments.format == "legacy" ? app::ExportFormat::legacy : app::ExportFormat::modern;
}

ExitStatus run_export(Session& session, const ExportArguments& arguments) {
  const app::ExportFormat format = chosen_format(arguments);
  if (arguments.gradescope) {
    const report::AutograderSummary made = app::export_autograder(
        session.open_workspace(), {arguments.assignment, arguments.problems, arguments.out},
        show_progress);
    print(session.wants_json() ? report::autograder_json(made) : report::render_autograder(made));
    return ExitStatus::all_is_well;
  }
  if (arguments.problems.size() != 1 || !arguments.assignment.empty()) {
    throw Error("export needs one problem, unless it makes a Gradescope autograder",
                "Name one: judge export PROBLEM. Or add --gradescope.");
  }
  const report::ExportSummary summary = app::export_problem(
      session.open_workspace(), {arguments.problems.front(), format, arguments.out}, show_progress);
  print(session.wants_json() ? report::export_json(summary) : report::render_export(summary));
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
                         "The version of the ICPC package: 2025-09 (default) or legacy", "VERSION"},
                        {"--student", &given->student, "Make a practice kit without secrets"},
                        {"--html", &given->html, "Make one offline page of the statement"},
                        {"--gradescope", &given->gradescope, "Make a Gradescope autograder"},
                        {"--assignment", &given->assignment,
                         "With --gradescope: the problems of this assignment", "NAME"},
                        {"--out", &given->out, "Where it goes. A package ending in .zip is zipped",
                         "PATH"}},
          .run = [given](Session& session) { return run_export(session, *given); }};
}

}  // namespace judge::cli
