#include "report/text/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/text/table.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

std::string indented_lines(std::string_view text, std::string_view prefix) {
  std::string lines;
  for (const std::string& line : split_lines(printable(text))) {
    lines += fmt::format("{}{}\n", prefix, line);
  }
  return lines;
}

/// The first failure of each kind, in test order.
std::vector<const TestResult*> first_failures(const std::vector<TestResult>& tests) {
  std::vector<const TestResult*> failures;
  std::vector<Verdict> seen = {Verdict::ac};
  for (const TestResult& test : tests) {
    if (!test.verdict || contains(seen, *test.verdict)) continue;
    seen.push_back(*test.verdict);
    failures.push_back(&test);
  }
  return failures;
}

std::string render_failure(const TestResult& test, const Style& style) {
  const Verdict verdict = test.verdict.value_or(Verdict::je);
  std::string text = fmt::format(
      "{} {}\n",
      paint(fmt::format("First failure, {}:", printable_line(test.name)), Ink::bold, style),
      paint(in_words(verdict), ink_of(verdict), style));
  if (!test.evidence || !repeats_assertion(verdict, *test.evidence)) {
    text += indented_lines(test.message, "  ");
  }
  if (!test.evidence) return text;
  const engine::Evidence& evidence = *test.evidence;
  if (evidence.is_unit_test) {
    for (const File& block : unit_test_blocks(evidence)) {
      text += render_block(block.name, block.content, style);
    }
    return text + render_outputs(evidence, false, style);
  }
  if (!contains(test.message, evidence.difference)) {
    text += indented_lines("First difference: " + evidence.difference, "  ");
  }
  const engine::Feedback& feedback = evidence.feedback;
  if (!contains(test.message, feedback.message)) {
    text += indented_lines("For the student: " + feedback.message, "  ");
  }
  if (!feedback.hint.empty()) text += indented_lines("Hint: " + feedback.hint, "  ");
  text += "\n" + render_block("Input", evidence.input, style);
  // A program that was stopped before it printed has nothing to compare.
  return text + render_outputs(evidence, verdict == Verdict::wa || !evidence.actual.empty(), style);
}

std::string render_other_failures(const std::vector<const TestResult*>& failures,
                                  const Style& style) {
  std::string text;
  for (size_t index = 1; index < failures.size(); ++index) {
    const TestResult& test = *failures[index];
    // The cause of a judge error stands below, in full.
    const std::string message = test.verdict == Verdict::je ? "" : test.message;
    const std::string line =
        fmt::format("First {}, {}{}{}", to_string(test.verdict.value_or(Verdict::je)), test.name,
                    message.empty() ? "" : ": ", message);
    text += fit(printable_line(line), style.width) + "\n";
  }
  return text;
}

std::string render_usage(const SubmissionResult& result, const Style& style) {
  const TestResult* slowest = nullptr;
  Bytes peak;
  for (const TestResult& test : result.tests) {
    if (!test.verdict || test.verdict == Verdict::je) continue;
    if (slowest == nullptr || test.time > slowest->time) slowest = &test;
    peak = std::max(peak, test.memory);
  }
  if (slowest == nullptr) return {};
  return paint(fmt::format("slowest {} of {} ({}), peak memory {} of {}", to_string(slowest->time),
                           to_string(result.time_limit), printable_line(slowest->name),
                           to_string(peak), to_string(result.memory_limit)),
               Ink::dim, style) +
         "\n";
}

/// The groups that say more than the total does, and the total where it is then scaled.
std::string render_groups(const SubmissionResult& result, const Style& style) {
  constexpr size_t most_rows = 30;
  if (result.groups.empty()) return {};
  const engine::GroupScore& whole = result.groups.front();
  Table table{.columns = {{"Group"}, {"Score", true}, {""}}};
  const auto add_row = [&](const engine::GroupScore& group, const std::string& name) {
    table.rows.push_back({{name},
                          {score_out_of(group.score, group.max_score)},
                          {group.unmet_need.empty() ? "" : "needs " + group.unmet_need, Ink::dim}});
  };
  for (const engine::GroupScore& group : telling_groups(result.groups)) {
    add_row(group, name_and_title(group, result.titled_groups));
  }
  if (table.rows.size() > most_rows) {
    const size_t more = table.rows.size() - most_rows;
    table.rows.resize(most_rows);
    table.rows.push_back({{"and " + count_of(more, "more group"), Ink::dim}, {}, {}});
  }
  const std::optional<double> earned = result.penalty ? result.penalty.score_before : result.score;
  if (whole.score != earned || whole.max_score.value_or(HUGE_VAL) != result.max_score) {
    add_row(whole, "all, before scaling");
  }
  return table.rows.empty() ? "" : render_table(table, style);
}

std::string render_titled_groups(const std::vector<engine::TitledGroup>& groups,
                                 const Style& style) {
  constexpr size_t widest_aligned_title = 50;
  size_t width = 0;
  for (const engine::TitledGroup& group : groups) {
    width = std::clamp(display_width(group.title), width, widest_aligned_title);
  }
  std::string text;
  for (const engine::TitledGroup& group : groups) {
    const Ink ink = group.failed > 0              ? Ink::bad
                    : group.passed == group.tests ? Ink::good
                                                  : Ink::dim;
    text += fmt::format("  {}{}  {}\n", printable_line(group.title),
                        std::string(width - std::min(width, display_width(group.title)), ' '),
                        paint(tally_in_words(group), ink, style));
    if (!group.hint.empty()) text += indented_lines("Hint: " + group.hint, "    ");
  }
  return text;
}

std::string render_penalty(const SubmissionResult& result, const Style& style) {
  if (!result.penalty) return {};
  const std::string cost = result.is_on_samples_only
                               ? "A memory error such as this one will cost points."
                               : cost_in_words(result.penalty);
  return fmt::format("{}  {}\n", render_diagnosis(result.penalty.error, style),
                     paint(cost, Ink::bold, style));
}

std::string render_outcome(const SubmissionResult& result, const Style& style) {
  std::string marks =
      result.score ? "score " + score_out_of(*result.score, result.max_score) : "no score";
  if (result.penalty) marks += ", after the penalty for a memory error";
  if (result.is_on_samples_only && result.score) {
    marks = result.tests.empty() ? "no score" : "only the samples were run, so there is no score";
  }
  return fmt::format("{}, {}\n", verdict_in_full(result.verdict, style),
                     paint(marks, Ink::bold, style));
}

}  // namespace

std::string verdict_in_full(Verdict verdict, const Style& style) {
  return paint(fmt::format("{} ({})", to_string(verdict), in_words(verdict)), ink_of(verdict),
               style);
}

/// Warnings often explain a crash or a wrong answer, but are noise beside AC.
std::string render_compile_log(Verdict verdict, const std::string& log, const Style& style) {
  if (verdict == Verdict::ac || trim(log).empty()) return {};
  return render_block("Compiler", excerpt(log, 0, {30, 300}), style);
}

std::string render_diagnosis(const Diagnosis& diagnosis, const Style& style) {
  if (!diagnosis) return {};
  return fmt::format("{} {}\n{}{}\n{}", paint(place_in_words(diagnosis) + ":", Ink::bold, style),
                     paint(title_of(diagnosis), Ink::bad, style),
                     paint(fmt::format("  {} │ ", diagnosis.line), Ink::dim, style), diagnosis.code,
                     indented_lines(wrapped(diagnosis.message, style.width - 2), "  "));
}

std::string render_block(std::string_view title, std::string_view text, const Style& style) {
  const std::string bar = paint("  │ ", Ink::dim, style);
  const std::string heading = "  " + paint(title, Ink::bold, style);
  if (text.empty()) return heading + paint(" (empty)", Ink::dim, style) + "\n";
  return heading + "\n" + indented_lines(text, bar);
}

std::string render_outputs(const engine::Evidence& evidence, bool compares, const Style& style) {
  std::string text;
  if (!evidence.transcript.empty()) {
    text += render_block(engine::transcript_title, evidence.transcript, style);
  } else if (compares) {
    text += render_block("Expected", evidence.expected, style);
    text += render_block("Actual", evidence.actual, style);
  }
  if (!evidence.error_output.empty()) {
    text += render_block("Standard error", evidence.error_output, style);
  }
  return text;
}

std::string join_sections(std::vector<std::string> sections) {
  std::erase(sections, "");
  return join(sections, "\n");
}

std::string render_notes(const std::vector<std::string>& notes, const Style& style) {
  std::string text;
  for (const std::string& note : notes) {
    text += fmt::format("{} {}\n", paint("note:", Ink::doubtful, style), printable(note));
  }
  return text;
}

std::string render_sandbox(std::string_view level, const Style& style) {
  if (level == "none") return paint("NO SANDBOX: programs ran unconfined", Ink::alarm, style);
  return paint("sandbox: " + printable_line(level), Ink::dim, style);
}

std::string render_run(const SubmissionResult& result, const Style& style) {
  std::vector<std::string> heading = {paint(printable_line(result.problem), Ink::bold, style)};
  if (!result.language.empty()) heading.push_back(printable_line(result.language));
  if (!result.sandbox.empty()) heading.push_back(render_sandbox(result.sandbox, style));

  const std::vector<const TestResult*> failures = first_failures(result.tests);
  std::string outcome = render_outcome(result, style);
  if (failures.empty() || failures.front()->message != result.message) {
    outcome += indented_lines(result.message, "");
  }

  // A judge error's message is among the notes too, for programs that read only those.
  std::vector<std::string> notes = result.notes;
  std::erase(notes, result.message);

  return join_sections(
      {join(heading, " · ") + "\n", render_overview(result.tests, style),
       render_titled_groups(result.titled_groups, style),
       failures.empty() ? "" : render_failure(*failures.front(), style),
       render_other_failures(failures, style), render_diagnosis(result.diagnosis, style),
       render_penalty(result, style), render_compile_log(result.verdict, result.compile_log, style),
       result.judge_log.empty()
           ? ""
           : render_block("The full log, which students' pages leave out", result.judge_log, style),
       render_groups(result, style), render_notes(notes, style),
       outcome + render_usage(result, style)});
}

}  // namespace judge::report
