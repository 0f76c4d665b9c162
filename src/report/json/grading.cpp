#include "report/json/builder.hpp"
#include "report/json/json.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

Json json_stress_finding(const classroom::StressFinding& finding) {
  Json json = {{"verdict", json_verdict(finding.verdict)},
               {"message", finding.message},
               {"runs", finding.runs},
               {"seed", finding.seed},
               {"counterexample", nullptr}};
  if (!finding.has_counterexample()) return json;
  json["counterexample"] = {{"input", finding.evidence.input},
                            {"expected", finding.evidence.expected},
                            {"actual", finding.evidence.actual},
                            {"message", finding.message},
                            {"args", finding.args},
                            {"minimal", finding.is_minimal},
                            {"secret", finding.is_secret},
                            {"equals_secret_test", finding.equals_secret_test}};
  return json;
}

Json json_change(const classroom::MarkChange& change) {
  return {{"id", change.id},
          {"name", change.name},
          {"before", json_score(change.before)},
          {"after", json_score(change.after)},
          {"reasons", change.reasons}};
}

Json json_gradebook(const classroom::GradebookSummary& book) {
  return {{"file", book.file},
          {"column", book.column},
          {"points", json_score(book.points)},
          {"filled", book.filled},
          {"left_blank", book.left_blank},
          {"not_in_gradebook", book.not_in_gradebook},
          {"not_graded", book.not_graded}};
}

Json json_student(const StudentMarks& student, const std::vector<CourseProblem>& problems) {
  const auto id_of = [&](std::optional<size_t> problem) {
    return problem ? Json(problems[*problem].id) : Json();
  };
  const auto adjustment = [&](const Adjustment& each) {
    Json json{{"kind", to_string(each.kind)},
              {"problem", id_of(each.problem)},
              {"points", json_score(each.points)},
              {"reason", each.reason}};
    if (each.origin)
      json.update({{"given", json_score(each.origin->given)}, {"work", each.origin->work}});
    return json;
  };
  const auto comment = [&](const classroom::Comment& each) {
    return Json{{"problem", id_of(each.problem)}, {"text", each.text}};
  };
  Json json = {{"id", student.id},
               {"name", student.name},
               {"total", json_score(student.total())},
               {"excused", student.excused},
               {"adjustments", json_list(student.adjustments, adjustment)},
               {"comments", json_list(student.comments, comment)},
               {"marks", Json::object()}};
  Json& results = json["problems"] = Json::object();
  for (size_t index = 0; index < problems.size(); ++index) {
    json["marks"][problems[index].id] = json_score(student.mark(index));
    Json& result = results[problems[index].id];
    if (const auto& submission = student.submissions[index]) {
      result = json_run(submission->whole_result());
      result["path"] = submission->hand_in.path;
      result["digest"] = submission->digest;
      result["cpu"] = submission->cpu;
      if (submission->stress) result["stress"] = json_stress_finding(*submission->stress);
      result["repairs"] = submission->hand_in.repairs;
      if (!submission->hand_in.commit.empty()) result["commit"] = submission->hand_in.commit;
    }
  }
  return json;
}

Json json_encoding(const std::string& name) { return name.empty() ? Json() : Json(name); }

Json json_remark(const Remark& remark) {
  return {{"path", remark.path}, {"reason", remark.reason}};
}

Json json_doubts(const std::vector<classroom::DoubtGroup>& groups) {
  Json list = Json::array();
  for (const classroom::DoubtGroup& group : groups) {
    for (const classroom::ListedDoubt& entry : group.entries) {
      std::string remedy = doubt_remedy({&entry, 1});
      for (const std::string& line : entry.override_lines) remedy += " " + line;
      list.push_back({{"path", entry.doubt.path},
                      {"reason", entry.doubt.reason + ". " + remedy},
                      {"cause", group.cause},
                      {"students", entry.doubt.students},
                      {"may_change_mark", group.may_change_mark}});
    }
  }
  return list;
}

Json json_hand_in(const classroom::HandIn& hand_in) {
  Json json{{"path", hand_in.path},
            {"time", hand_in.time ? Json(hand_in_stamp(*hand_in.time)) : Json()},
            {"repairs", hand_in.repairs}};
  if (!hand_in.commit.empty()) json["commit"] = hand_in.commit;
  return json;
}

}  // namespace

void write_grading_json(const Grading& grading, const PieceSink& sink) {
  Json json = json_document();
  json["title"] = grading.title;
  json["sandbox"] = grading.sandbox;
  json["layout"] = to_string(grading.layout);
  json["root"] = grading.root;
  json["encoding"] = json_encoding(grading.encoding);
  json["max_total"] = json_score(grading.max_total());
  Json& problems = json["problems"] = Json::array();
  for (const CourseProblem& problem : grading.problems) {
    problems.push_back({{"id", problem.id}, {"max_score", json_score(problem.points)}});
    problems.back()["encoding"] = json_encoding(problem.encoding);
    if (problem.ignores_prompts) problems.back()["prompts"] = "ignore";
    if (problem.give_up_after > 0) problems.back()["give_up_after"] = problem.give_up_after;
    if (const std::optional<double> share = problem.penalties.memory_errors) {
      problems.back()["penalties"]["memory_errors"] = course::as_percentage(*share);
    }
  }
  json["warnings"] = grading.warnings;
  json["unmatched"] = json_list(grading.unmatched, json_remark);
  json["needs_a_look"] = json_doubts(grading.needs_a_look);
  if (grading.gradebook) json["gradebook"] = json_gradebook(*grading.gradebook);
  if (const auto& feedback = grading.feedback) {
    const auto left_out = [](const Remark& each) {
      return Json{{"name", each.path}, {"reason", each.reason}};
    };
    json["feedback"] = {{"file", feedback->file},
                        {"pages", feedback->pages},
                        {"left_out", json_list(feedback->left_out, left_out)}};
  }
  if (!grading.why_no_feedback.empty()) json["why_no_feedback"] = grading.why_no_feedback;
  json["changes"] = grading.changes ? json_list(*grading.changes, json_change) : Json();
  const auto student = [&](size_t index) {
    return json_student(grading.students[index], grading.problems);
  };
  write_json_text(std::move(json), "students", grading.students.size(), student, sink);
}

std::string matching_json(const classroom::Class& found,
                          const std::vector<classroom::DoubtGroup>& needs_a_look,
                          const std::vector<CourseProblem>& problems) {
  Json json = json_document();
  json["layout"] = to_string(found.layout);
  json["root"] = found.root;
  json["unmatched"] = json_list(found.unmatched, json_remark);
  json["needs_a_look"] = json_doubts(needs_a_look);
  const auto student_json = [&](size_t index) {
    const classroom::Student& student = found.students[index];
    Json entry = {{"id", student.id},       {"name", student.name},
                  {"email", student.email}, {"lms_id", student.lms_id},
                  {"group", student.group}, {"marked_late", student.marked_late}};
    for (size_t problem = 0; problem < problems.size(); ++problem) {
      entry["problems"][problems[problem].id] =
          json_list(student.candidates[problem], json_hand_in);
    }
    return entry;
  };
  std::string text;
  write_json_text(std::move(json), "students", found.students.size(), student_json,
                  [&](std::string_view piece) { text += piece; });
  return text;
}

std::string share_json(const ShareSummary& share) {
  Json json = json_document();
  json["shard"] = share.shard;
  json["shards"] = share.shards;
  json["file"] = display_path(share.file);
  json["student_ids"] = share.student_ids;
  json["submissions"] = share.submissions;
  json["judge_errors"] = share.judge_errors.size();
  return json_text(std::move(json));
}

}  // namespace judge::report
