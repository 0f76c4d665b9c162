#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/feedback.hpp"
#include "report/json/builder.hpp"
#include "report/json/gradescope.hpp"
#include "report/tally.hpp"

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

std::string failure_text(Verdict verdict, const std::string& message,
                         const engine::Evidence& evidence) {
  const std::string outputs =
      evidence.transcript.empty()
          ? text_block("Expected", evidence.expected) +
                text_block("Your output", evidence.actual.empty() ? "(nothing)" : evidence.actual)
          : text_block(engine::transcript_title, evidence.transcript);
  return fmt::format("{}: {}\n", in_words(verdict), message) + text_block("Input", evidence.input) +
         outputs + text_block("Standard error", evidence.error_output);
}

std::string summary_text(const classroom::Feedback& feedback) {
  std::string text =
      fmt::format("{} ({})\n", to_string(feedback.verdict), in_words(feedback.verdict));
  if (!feedback.open_tests.empty()) {
    text += fmt::format("Open tests: {}\n", tally_in_words(verdicts_of(feedback.open_tests)));
  }
  if (!feedback.secret_verdicts.empty()) {
    text += fmt::format("Secret tests: {}\n", tally_in_words(feedback.secret_verdicts));
  }
  return text + text_block("Notes", join(feedback.notes, "\n")) +
         text_block("Compiler", feedback.compile_log);
}

void add_open_failures(const std::string& problem, const classroom::Feedback& feedback,
                       Json& tests) {
  if (const auto& found = feedback.counterexample) {
    tests.push_back(gradescope_entry(problem + ": an input that fails",
                                     failure_text(found->verdict, found->message, found->evidence),
                                     false));
  }
  size_t shown = 0;
  for (const TestResult& test : feedback.open_tests) {
    if (!test.verdict || !test.evidence || ++shown > most_gradescope_failures) continue;
    tests.push_back(gradescope_entry(problem + ": " + test.name,
                                     failure_text(*test.verdict, test.message, *test.evidence),
                                     false));
  }
}

void add_staff_details(const SubmissionResult& result, Json& tests) {
  std::vector<std::string> lines;
  for (const TestResult& test : result.tests) {
    if (test.full_feedback || !test.verdict || test.verdict == Verdict::ac) continue;
    if (lines.size() == most_gradescope_failures) break;
    lines.push_back(fmt::format("{} {}: {}", test.name, to_string(*test.verdict), test.message));
  }
  if (lines.empty()) return;
  tests.push_back(gradescope_entry(result.problem + ": failed secret tests (staff only)",
                                   join(lines, "\n"), false, "hidden"));
}

std::string remarks_text(const Grading& grading, const std::string& student) {
  std::string text;
  for (const classroom::Remark& remark : grading.unmatched) {
    const bool is_inside = remark.path.starts_with(student + "/");
    text += fmt::format("{} was not judged: {}\n",
                        printable_line(remark.path.substr(is_inside ? student.size() + 1 : 0)),
                        printable_line(remark.reason));
  }
  return text;
}

}  // namespace

std::string gradescope_results(const Grading& grading, const std::vector<Language>& languages) {
  const classroom::StudentMarks& student = grading.students.at(0);
  Json json = {{"output_format", "text"}, {"stdout_visibility", "hidden"}};
  if (!student.total()) {
    json["output"] =
        "The autograder failed, through no fault of your program, so there is no score. Please "
        "tell the course staff.";
    return json_text(std::move(json));
  }
  json["score"] = json_score(student.total());
  json["output"] = remarks_text(grading, student.id);
  json["extra_data"] = {{"sandbox", grading.sandbox}};

  Json tests = Json::array();
  for (size_t index = 0; index < grading.problems.size(); ++index) {
    const CourseProblem& problem = grading.problems[index];
    const auto& graded = student.submissions[index];
    const classroom::Feedback feedback =
        graded ? classroom::feedback_for(*graded, languages) : classroom::Feedback();
    const std::string missing =
        fmt::format("Nothing was handed in for this problem. Name the file after it, as in {}.cpp.",
                    problem.id);
    Json summary = gradescope_entry(problem.id, graded ? summary_text(feedback) : missing,
                                    feedback.verdict == Verdict::ac);
    summary["score"] = json_score(student.mark(index));
    summary["max_score"] = json_score(problem.points);
    tests.push_back(std::move(summary));
    add_open_failures(problem.id, feedback, tests);
    if (graded) add_staff_details(graded->whole_result(), tests);
  }
  json["tests"] = std::move(tests);
  return json_text(std::move(json));
}

}  // namespace judge::report
