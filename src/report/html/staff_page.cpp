#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/html/assets.hpp"
#include "report/html/html.hpp"
#include "report/html/pages.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

constexpr size_t most_unfolded_secret_failures = 3;
constexpr size_t most_other_failures = 100;

bool has_gone_wrong(const std::optional<classroom::JudgedHandIn>& work) {
  return work && (work->result.verdict != Verdict::ac || work->result.penalty ||
                  (work->stress && work->stress->has_counterexample()));
}

/// Secret tests come first, since the student's own page has the open ones.
void add_failures(const classroom::JudgedHandIn& work, Json& values) {
  Json failures = Json::array();
  const auto add = [&](const std::string& heading, bool is_unfolded, Json failure) {
    failure["heading"] = heading;
    failure["is_unfolded"] = is_unfolded;
    failures.push_back(std::move(failure));
  };
  std::vector<TestResult> tests = work.tests.unpack();
  std::ranges::stable_sort(tests, {}, &TestResult::full_feedback);
  Json rows = Json::array();
  size_t others = 0;
  for (const TestResult& test : tests) {
    if (!test.verdict || test.verdict == Verdict::ac) continue;
    if (test.evidence) {
      add("Test " + printable_line(test.name), failures.size() < most_unfolded_secret_failures,
          failure_values(*test.verdict, test.message, *test.evidence));
    } else if (++others <= most_other_failures) {
      rows.push_back({{"test", printable_line(test.name)},
                      {"verdict", to_string(*test.verdict)},
                      {"message", test.message}});
    }
  }
  if (const auto& found = work.stress; found && found->has_counterexample()) {
    add(work.shows_counterexample() ? "The input from --stress"
                                    : "The input from --stress, which the student does not see",
        true, failure_values(found->verdict, found->message, found->evidence));
  }
  values["failures"] = std::move(failures);
  if (others == 0) return;
  const size_t more = others - rows.size();
  values["others"] = {{"count", count_of(others, "more failed test")},
                      {"rows", std::move(rows)},
                      {"more", more > 0 ? Json(more) : Json()}};
}

Json work_values(const classroom::JudgedHandIn& work, const std::string& own_section) {
  const SubmissionResult& result = work.result;
  std::vector<std::string> notes = work.hand_in.repairs;
  append(notes, result.notes);
  Json faults = Json::array();
  for (const Diagnosis* found : {&result.diagnosis, &result.penalty.error}) {
    if (!*found) continue;
    faults.push_back(diagnosis_values(*found));
    faults.back()["source"] = own_section;
    faults.back()["cost"] = found == &result.diagnosis ? "" : cost_in_words(result.penalty);
  }
  const bool has_no_tests = result.verdict == Verdict::ce || result.verdict == Verdict::je;
  Json values{{"verdict", to_string(result.verdict)},
              {"words", in_words(result.verdict)},
              {"path", printable_line(work.hand_in.path)},
              {"cause", has_no_tests ? result.message : ""},
              {"faults", std::move(faults)},
              {"notes", notes},
              {"log", result.judge_log.empty() ? result.compile_log : result.judge_log}};
  add_failures(work, values);
  return values;
}

}  // namespace

std::string evidence_html(const classroom::JudgedHandIn& work) {
  return fill_template(embedded::evidence_mustache(), work_values(work, "#result"));
}

bool has_staff_page(const StudentMarks& student) {
  return std::ranges::any_of(student.submissions, has_gone_wrong);
}

std::string staff_page(const Grading& grading, const StudentMarks& student,
                       const std::string& name) {
  const std::string own_page = "../" + link_to_page(student_pages_folder, name);
  Json problems = Json::array();
  for (size_t index = 0; index < grading.problems.size(); ++index) {
    const std::optional<classroom::JudgedHandIn>& work = student.submissions[index];
    if (!work) continue;
    Json values = work_values(*work, fmt::format("{}#problem-{}", own_page, index + 1));
    values["place"] = index + 1;
    values["problem"] = grading.problems[index].id;
    values["result"] = result_in_words(student.score(index), grading.problems[index].points,
                                       student.verdict(index));
    problems.push_back(std::move(values));
  }
  const std::string label = printable_line(classroom::Student{student.id, student.name}.label());
  return render_page(embedded::staff_mustache(), {{"title", label + " · for the teacher"},
                                                  {"name", label},
                                                  {"class_page", class_page_file},
                                                  {"own_page", own_page},
                                                  {"problems", std::move(problems)}});
}

}  // namespace judge::report
