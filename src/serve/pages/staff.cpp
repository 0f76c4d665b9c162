// The whole class, for the staff.

#include <fmt/core.h>

#include "report/csv/csv.hpp"
#include "report/html/pages.hpp"
#include "report/style.hpp"
#include "serve/pages/frame.hpp"

namespace judge::serve {
namespace {

std::string assignment_query(const std::string& name) {
  return name.empty() ? "" : "?assignment=" + in_address(name);
}

Json cell_values(const app::ClassOverview& overview, const classroom::StudentMarks& student,
                 size_t problem) {
  const std::optional<classroom::JudgedHandIn>& work = student.submissions[problem];
  const std::optional<double> mark = student.mark(problem);
  const bool is_waiting = work && overview.unjudged.contains(work->hand_in.receipt);
  return {{"mark", mark && (work || mark > 0)
                       ? report::format_score(*mark, overview.grading.problems[problem].points)
                       : ""},
          {"href", work ? submission_address(work->hand_in.receipt) : ""},
          {"is_late", work && work->hand_in.days_late > 0},
          {"verdict", !work        ? ""
                      : is_waiting ? "waiting"
                                   : to_string(work->result.verdict)},
          {"words", !work || is_waiting ? "" : in_words(work->result.verdict)}};
}

Json row_values(const app::ClassOverview& overview, size_t place) {
  const classroom::StudentMarks& student = overview.grading.students[place];
  Json cells = Json::array();
  for (size_t problem = 0; problem < student.submissions.size(); ++problem)
    cells.push_back(cell_values(overview, student, problem));
  const std::optional<double> total = student.total();
  return {
      {"name", student.name},
      {"id", student.id == student.name ? "" : student.id},
      {"student_href", fmt::format("/staff/people/{}", overview.edition->students[place].number)},
      {"total", total             ? report::format_score(*total, overview.grading.max_total())
                : student.excused ? "excused"
                                  : "?"},
      {"cells", std::move(cells)}};
}

Json problem_values(const app::ClassOverview& overview, size_t place) {
  const Grading& grading = overview.grading;
  const std::string& id = grading.problems[place].id;
  const std::string& assignment = overview.offer->assignment.name;
  size_t handed_in = 0;
  size_t accepted = 0;
  for (const classroom::StudentMarks& student : grading.students) {
    if (student.submissions[place]) ++handed_in;
    if (student.verdict(place) == Verdict::ac) ++accepted;
  }
  const auto link = [&](size_t student, size_t problem) {
    return submission_address(
        grading.students[student].submissions[problem].value().hand_in.receipt);
  };
  return {{"place", place + 1},
          {"problem", id},
          {"problem_href", problem_address({id, assignment})},
          {"rejudge_href", "/staff" + problem_address({id, assignment}, "/rejudge")},
          {"handed_in", handed_in},
          {"accepted", accepted},
          {"mistakes", accepted < handed_in ? report::mistakes_html(grading, place, link) : ""}};
}

}  // namespace

Response show_class(const Call& call) {
  const app::ClassOverview overview = call.staff_desk().overview(call.query.field("assignment"));
  const course::Assignment& shown = overview.offer->assignment;
  // The assignment goes into the address, so that the page does not switch to another when work
  // comes in for that one.
  if (call.query.field("assignment") != shown.name && overview.edition->offers.size() > 1)
    return redirect("/staff" + assignment_query(shown.name));
  Json tabs = Json::array();
  for (const app::Offer& offer : overview.edition->offers) {
    const std::string& name = offer.assignment.name;
    if (!name.empty())
      tabs.push_back({{"name", name},
                      {"href", "/staff" + assignment_query(name)},
                      {"is_shown", &offer == overview.offer}});
  }
  Json rows = Json::array();
  for (size_t place = 0; place < overview.grading.students.size(); ++place)
    rows.push_back(row_values(overview, place));
  Json problems = Json::array();
  for (size_t place = 0; place < overview.grading.problems.size(); ++place)
    problems.push_back(problem_values(overview, place));
  Json latest = Json::array();
  for (const auto& [name, line] : overview.latest) {
    const auto served = overview.edition->problems.find(line.attempt.problem);
    if (served == overview.edition->problems.end()) continue;
    latest.push_back(line_values(line, served->second->entry.points, shown.opening.zone));
    latest.back().update({{"name", name}, {"problem", line.attempt.problem}});
  }
  return page(
      call, "class", "Class",
      {{"is_wide", true},
       {"tabs", std::move(tabs)},
       {"due", shown.deadline ? time_in_words(shown.deadline->due, shown.opening.zone) : ""},
       {"marks_href", "/staff/marks.csv" + assignment_query(shown.name)},
       {"has_troubles", !overview.troubles.empty()},
       {"troubles", overview.troubles},
       {"student_count", rows.size()},
       {"waiting", overview.queue.marks},
       {"rejudges", overview.queue.rejudges},
       {"explanations", overview.queue.explanations},
       {"latest", std::move(latest)},
       {"rows", std::move(rows)},
       {"problems", std::move(problems)}});
}

Response show_marks(const Call& call) {
  const app::ClassOverview overview = call.staff_desk().overview(call.query.field("assignment"));
  const std::string& name = overview.offer->assignment.name;
  return attachment(
      {name.empty() ? "marks.csv" : name + "-marks.csv", report::grades_csv(overview.grading)});
}

Response take_rejudge(const Call& call) {
  call.staff_desk().rejudge(call.subject);
  return redirect("/staff" + assignment_query(call.query.field("assignment")));
}

}  // namespace judge::serve
