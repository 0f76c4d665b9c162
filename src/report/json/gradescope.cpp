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
constexpr size_t most_gradescope_remarks = 200;

/// No entry is hidden, since Gradescope would then hide the total too.
Json gradescope_entry(const std::string& name, const std::string& output, bool has_passed) {
  return {{"name", printable_line(name)},
          {"name_format", "text"},
          {"status", has_passed ? "passed" : "failed"},
          {"output", printable(output)},
          {"output_format", "text"},
          {"visibility", "visible"}};
}

std::string text_block(std::string_view label, const std::string& text) {
  if (text.empty()) return {};
  return fmt::format("\n{}:\n{}{}", label, text, text.ends_with('\n') ? "" : "\n");
}

std::string failure_text(const classroom::FailureView& failure) {
  const engine::Evidence& evidence = failure.evidence;
  if (evidence.is_unit_test) {
    std::string text = fmt::format("{}: {}\n", in_words(failure.verdict), failure.message);
    for (const File& block : unit_test_blocks(evidence))
      text += text_block(block.name, block.content);
    return text + text_block("Standard error", evidence.error_output);
  }
  const std::string outputs =
      evidence.transcript.empty()
          ? text_block("Expected", evidence.expected) +
                text_block("Your output", evidence.actual.empty() ? "(nothing)" : evidence.actual)
          : text_block(engine::transcript_title, evidence.transcript);
  std::string text = fmt::format("{}: {}\n", in_words(failure.verdict), failure.message) +
                     text_block("Hint", failure.hint) + text_block("Input", evidence.input);
  for (const File& block : failure.blocks) text += text_block(block.name, block.content);
  return text + outputs + text_block("Standard error", evidence.error_output);
}

std::string diagnosis_text(const Diagnosis& found) {
  return fmt::format("\n{}: {}\n    {}\n{}\n", place_in_words(found), title_of(found), found.code,
                     found.message);
}

std::string summary_text(const classroom::ResultView& result) {
  std::string text = fmt::format("{} ({})\n", to_string(result.verdict), in_words(result.verdict));
  if (result.verdict == Verdict::je) text += "The judge could not test this program.\n";
  if (result.diagnosis) text += diagnosis_text(result.diagnosis) + "\n";
  if (result.penalty) {
    text += diagnosis_text(result.penalty.error) + cost_in_words(result.penalty) + "\n\n";
  }
  if (!result.open_verdicts.empty()) {
    text += fmt::format("Open tests: {}\n", tally_in_words(result.open_verdicts));
  }
  if (!result.secret_verdicts.empty()) {
    text += fmt::format("Secret tests: {}\n", tally_in_words(result.secret_verdicts));
  }
  if (!result.titled_groups.empty()) text += "\n";
  for (const engine::TitledGroup& group : result.titled_groups) {
    text += fmt::format("{}: {}\n", group.title, tally_in_words(group));
    if (!group.hint.empty()) text += fmt::format("  Hint: {}\n", group.hint);
  }
  return text + text_block("Notes", join(result.notes, "\n")) +
         text_block("Compiler", result.compile_log);
}

Json visible_entries(const classroom::ProblemView& problem) {
  const std::string missing = fmt::format(
      "Nothing was handed in for this problem. Name the file after it, as in {}.cpp.", problem.id);
  const std::optional<classroom::ResultView>& result = problem.result;
  const std::string text = (result ? summary_text(*result) : missing) +
                           text_block("Score", why_no_points(problem)) +
                           text_block("Comment", join(problem.comments, "\n"));
  Json summary = gradescope_entry(problem.id, text,
                                  result && result->verdict == Verdict::ac && !result->penalty);
  summary["score"] = json_score(problem.mark.value_or(0));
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

std::string remarks_text(const classroom::StudentView& student) {
  std::string text;
  size_t listed = 0;
  for (const auto& [path, reason] : student.unjudged) {
    if (listed++ == most_gradescope_remarks) {
      return text +
             fmt::format("and {}\n",
                         count_of(student.unjudged.size() - most_gradescope_remarks, "more file"));
    }
    text += fmt::format("{} was not judged: {}\n", printable_line(path), printable_line(reason));
  }
  return text;
}

}  // namespace

std::string gradescope_results(const Grading& grading, const std::vector<Language>& languages) {
  const classroom::StudentView student =
      classroom::student_view(grading, grading.students.at(0), languages);
  Json tests = Json::array();
  double known_marks = 0;
  for (const classroom::ProblemView& problem : student.problems) {
    for (Json& entry : visible_entries(problem)) tests.push_back(std::move(entry));
    known_marks += problem.mark.value_or(0);
  }
  // Gradescope takes no file without a score, so one that is no mark must say so.
  const bool has_failed = !student.total && !student.is_excused;
  const std::string warning =
      has_failed ? "The autograder failed, through no fault of your program. This score is not "
                   "your mark. Please tell the course staff.\n"
      : student.is_excused ? "You are excused. This score is not your mark.\n"
                           : "";
  return json_text(
      {{"output_format", "text"},
       {"stdout_visibility", "hidden"},
       {"score", json_score(student.total.value_or(classroom::tidy_points(known_marks)))},
       {"output",
        warning + remarks_text(student) + text_block("Comment", join(student.comments, "\n"))},
       {"extra_data", {{"sandbox", grading.sandbox}, {"judge_error", has_failed}}},
       {"tests", std::move(tests)}});
}

}  // namespace judge::report
