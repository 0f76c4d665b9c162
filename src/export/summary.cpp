#include "export/summary.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/marks/grading.hpp"
#include "report/json/builder.hpp"
#include "report/style.hpp"

namespace judge::exporting {
namespace {

double autograder_points(const Autograder& autograder) {
  double points = 0;
  for (const CourseProblem& entry : autograder.entries) points += entry.points;
  return classroom::tidy_points(points);
}

std::vector<std::string> autograder_warnings(const Autograder& autograder) {
  std::vector<std::string> warnings;
  for (const Problem& problem : autograder.problems) {
    append(warnings, problem.warnings);
  }
  if (autograder.is_unconfined) {
    warnings.emplace_back("With --sandbox none, it runs submissions unconfined.");
  }
  return warnings;
}

}  // namespace

std::string render_summary(const Summary& summary) {
  const std::string path = display_path(summary.path);
  std::string text = fmt::format("Wrote {}, ", path);
  if (summary.format == "html") {
    text += fmt::format("the statement of {}.\n", summary.problem);
  } else if (summary.format == "student") {
    text += fmt::format("a practice kit for {}. Students use it with: judge run {} SOLUTION\n",
                        summary.problem, shell_quote(summary.path.filename().native()));
  } else {
    text += fmt::format("a {} package of {}. It holds the secret tests: keep it private.\n",
                        summary.format, summary.problem);
  }
  for (const std::string& warning : summary.warnings) text += warning + "\n";
  return printable(text);
}

std::string summary_json(const Summary& summary) {
  report::Json json = report::json_document();
  json["format"] = summary.format;
  json["file"] = summary.path.native();
  json["problem"] = summary.problem;
  json["warnings"] = summary.warnings;
  return report::json_text(std::move(json));
}

std::string render_autograder(const Autograder& autograder, const fs::path& file) {
  std::string text = fmt::format(
      "Wrote {}, with {}. It holds the secret tests: keep it private.\n"
      "On Gradescope, set the autograder's points to {}, upload it, and try it on a solution.\n",
      display_path(file), count_of(autograder.entries.size(), "problem"),
      report::format_points(autograder_points(autograder)));
  for (const std::string& warning : autograder_warnings(autograder)) text += warning + "\n";
  return printable(text);
}

std::string autograder_json(const Autograder& autograder, const fs::path& file) {
  report::Json json = report::json_document();
  json["format"] = "gradescope";
  json["file"] = file.native();
  json["max_total"] = report::json_score(autograder_points(autograder));
  report::Json& problems = json["problems"] = report::Json::array();
  for (const CourseProblem& entry : autograder.entries) {
    problems.push_back({{"id", entry.id}, {"max_score", report::json_score(entry.points)}});
  }
  json["warnings"] = autograder_warnings(autograder);
  return report::json_text(std::move(json));
}

}  // namespace judge::exporting
