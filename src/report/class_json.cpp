#include "report/json.hpp"
#include "report/json_builder.hpp"

namespace judge {
namespace {

Json json_remarks(const std::vector<Remark>& remarks) {
  Json list = Json::array();
  for (const Remark& remark : remarks) {
    list.push_back({{"path", remark.path}, {"reason", remark.reason}});
  }
  return list;
}

Json json_student(const StudentGrades& student, const std::vector<CourseProblem>& problems) {
  Json json = {{"id", student.id},
               {"name", student.name},
               {"total", json_score(student.total())},
               {"adjustments", Json::array()}};
  Json& results = json["problems"] = Json::object();
  for (size_t index = 0; index < problems.size(); ++index) {
    Json& result = results[problems[index].id];
    if (const auto& submission = student.submissions[index]) {
      result = json_run(submission->result);
      result["path"] = submission->path;
    }
  }
  return json;
}

}  // namespace

std::string grades_json(const ClassGrades& grades) {
  Json json = json_document();
  json["title"] = grades.title;
  json["sandbox"] = grades.sandbox;
  json["max_total"] = json_score(grades.max_total());
  Json& problems = json["problems"] = Json::array();
  for (const CourseProblem& problem : grades.problems) {
    problems.push_back({{"id", problem.id}, {"max_score", json_score(problem.points)}});
  }
  json["warnings"] = grades.warnings;
  json["unmatched"] = json_remarks(grades.unmatched);
  json["needs_a_look"] = json_remarks(grades.doubts);
  return json_text(std::move(json), "students", grades.students.size(), [&](size_t index) {
    return json_student(grades.students[index], grades.problems);
  });
}

}  // namespace judge
