#include "report/json/builder.hpp"
#include "report/json/json.hpp"

namespace judge::report {

std::string export_json(const ExportSummary& summary) {
  Json json = json_document();
  json["format"] = summary.format_name();
  json["file"] = summary.path.native();
  json["problem"] = summary.problem;
  json["warnings"] = summary.warnings;
  return json_text(std::move(json));
}

std::string autograder_json(const AutograderSummary& autograder) {
  Json json = json_document();
  json["format"] = "gradescope";
  json["file"] = autograder.file.native();
  json["max_total"] = json_score(autograder.max_total);
  Json& problems = json["problems"] = Json::array();
  for (const CourseProblem& entry : autograder.problems) {
    problems.push_back({{"id", entry.id}, {"max_score", json_score(entry.points)}});
  }
  json["warnings"] = autograder.warnings;
  return json_text(std::move(json));
}

}  // namespace judge::report
