#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/student_view.hpp"
#include "report/json/builder.hpp"
#include "report/json/json.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

constexpr size_t most_gradescope_failures = 20;

/// Every field is stated, since the defaults are to show the entry and to read text as HTML.
Json gradescope_entry(const std::string& name, const std::string& output, bool has_passed,
                      std::string_view visibility = "visible") {
  return {{"name", printable_line(name)},
          {"name_format", "text"},
          {"status", has_passed ? "passed" : "failed"},
          {"output", printable(output)},
          {"output_format", "text"},
          {"visibility", visibility}};
}

std::string text_block(std::string_view label, const std::string& text) {
  if (text.empty()) return {};
  return fmt::format("\n{}:\n{}{}", label, text, text.ends_with('\n') ? "" : "\n");
}

std::string failure_text(const classroom::FailureView& failure) {
  const engine::Evidence& evidence = failure.evidence;
  const std::string outputs =
      evidence.transcript.empty()
          ? text_block("Expected", evidence.expected) +
                text_block("Your output", evidence.actual.empty() ? "(nothing)" : evidence.actual)
          : text_block(engine::transcript_title, evidence.transcript);
  return fmt::format("{}: {}\n", in_words(failure.verdict), failure.message) +
         text_block("Input", evidence.input) + outputs +
         text_block("Standard error", evidence.error_output);
}

std::string summary_text(const classroom::ResultView& result) {
  std::string text = fmt::format("{} ({})\n", to_string(result.verdict), in_words(result.verdict));
  if (!result.open_verdicts.empty()) {
    text += fmt::format("Open tests: {}\n", tally_in_words(result.open_verdicts));
  }
  if (!result.secret_verdicts.empty()) {
    text += fmt::format("Secret tests: {}\n", tally_in_words(result.secret_verdicts));
  }
  return text + text_block("Notes", join(result.notes, "\n")) +
         text_block("Compiler", result.compile_log);
}

Json visible_entries(const classroom::ProblemView& problem) {
  const std::string missing = fmt::format(
      "Nothing was handed in for this problem. Name the file after it, as in {}.cpp.", problem.id);
  const std::optional<classroom::ResultView>& result = problem.result;
  Json summary = gradescope_entry(problem.id, result ? summary_text(*result) : missing,
                                  result && result->verdict == Verdict::ac);
  summary["score"] = json_score(problem.mark);
  summary["max_score"] = json_score(problem.points);
  Json entries = Json::array({std::move(summary)});
  if (!result) return entries;

  const auto add = [&](const std::string& name, const classroom::FailureView& failure) {
    entries.push_back(gradescope_entry(problem.id + ": " + name, failure_text(failure), false));
  };
  if (result->counterexample) add("an input that fails", *result->counterexample);
  size_t shown = 0;
  for (const classroom::FailureView& failure : result->open_failures) {
    if (++shown <= most_gradescope_failures) add(failure.test, failure);
  }
  return entries;
}

/// This is the only part that is not made from the student's view. Gradescope hides it from them.
void add_staff_details(const SubmissionResult& result, Json& tests) {
  std::vector<std::string> lines;
  for (const TestResult& test : result.tests) {
    if (test.full_feedback || !is_failure(test.verdict)) continue;
    if (lines.size() == most_gradescope_failures) break;
    lines.push_back(fmt::format("{} {}: {}", test.name, to_string(*test.verdict), test.message));
  }
  if (lines.empty()) return;
  tests.push_back(gradescope_entry(result.problem + ": failed secret tests (staff only)",
                                   join(lines, "\n"), false, "hidden"));
}

std::string remarks_text(const classroom::StudentView& student) {
  std::string text;
  for (const auto& [path, reason] : student.unjudged) {
    text += fmt::format("{} was not judged: {}\n", printable_line(path), printable_line(reason));
  }
  return text;
}

}  // namespace

std::string gradescope_results(const Grading& grading, const std::vector<Language>& languages) {
  const StudentMarks& marks = grading.students.at(0);
  const classroom::StudentView student = classroom::student_view(grading, marks, languages);
  Json json = {{"output_format", "text"}, {"stdout_visibility", "hidden"}};
  if (!student.total) {
    json["output"] =
        "The autograder failed, through no fault of your program, so there is no score. Please "
        "tell the course staff.";
    return json_text(std::move(json));
  }
  json["score"] = json_score(student.total);
  json["output"] = remarks_text(student);
  json["extra_data"] = {{"sandbox", grading.sandbox}};

  Json tests = Json::array();
  for (size_t index = 0; index < student.problems.size(); ++index) {
    for (Json& entry : visible_entries(student.problems[index])) tests.push_back(std::move(entry));
    if (const auto& work = marks.submissions[index]) add_staff_details(work->whole_result(), tests);
  }
  json["tests"] = std::move(tests);
  return json_text(std::move(json));
}

}  // namespace judge::report
