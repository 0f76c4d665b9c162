#include "report/export.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/json_builder.hpp"
#include "report/style.hpp"

namespace judge {
namespace {

double autograder_points(const Autograder& autograder) {
  double points = 0;
  for (const CourseProblem& entry : autograder.entries) points += entry.points;
  return tidy_points(points);
}

std::vector<std::string> autograder_warnings(const Autograder& autograder) {
  std::vector<std::string> warnings;
  for (const Problem& problem : autograder.problems) {
    warnings.insert(warnings.end(), problem.warnings.begin(), problem.warnings.end());
  }
  if (autograder.is_unconfined) {
    warnings.emplace_back("With --sandbox none, it runs submissions unconfined.");
  }
  return warnings;
}

}  // namespace

std::string render_autograder(const Autograder& autograder, const fs::path& file) {
  std::string text = fmt::format(
      "Wrote {}, with {}. It holds the secret tests: keep it private.\n"
      "On Gradescope, set the autograder's points to {}, upload it, and try it on a solution.\n",
      display_path(file), count_of(autograder.entries.size(), "problem"),
      format_points(autograder_points(autograder)));
  for (const std::string& warning : autograder_warnings(autograder)) text += warning + "\n";
  return printable(text);
}

std::string autograder_json(const Autograder& autograder, const fs::path& file) {
  Json json = json_document();
  json["format"] = "gradescope";
  json["file"] = file.native();
  json["max_total"] = json_score(autograder_points(autograder));
  Json& problems = json["problems"] = Json::array();
  for (const CourseProblem& entry : autograder.entries) {
    problems.push_back({{"id", entry.id}, {"max_score", json_score(entry.points)}});
  }
  json["warnings"] = autograder_warnings(autograder);
  return json_text(std::move(json));
}

}  // namespace judge
