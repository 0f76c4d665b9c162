#include "engine/check/evidence.hpp"
#include <vector>
#include "base/display.hpp"
#include "base/strings.hpp"
#include "checker/compare.hpp"
#include "engine/check/check.hpp"
#include "package/shown.hpp"

namespace judge::engine {
namespace {

/// The first and the last lines of a transcript.
std::string transcript_excerpt(const std::string& transcript) {
  constexpr size_t head = 8;
  constexpr size_t tail = 16;
  std::vector<std::string> lines = split_lines(transcript);
  if (lines.size() > head + tail + 1) {
    lines[head] = "[" + count_of(lines.size() - head - tail, "more line") + "]";
    lines.erase(lines.begin() + head + 1, lines.end() - tail);
  }
  std::string text;
  for (const std::string& line : lines) text += printable_line(line, 100) + "\n";
  return text;
}

/// An excerpt of a test's data. If the text is as short as a sample, its lines are not cut.
std::string data_excerpt(std::string_view text, size_t focus = 0) {
  constexpr size_t longest_whole_text = 2000;
  return text.size() <= longest_whole_text
             ? excerpt(text, focus, {.line_bytes = longest_whole_text})
             : excerpt(text, focus);
}

}  // namespace

Evidence gather_evidence(const Problem& problem, const Case& test, const CaseRun& run,
                         const std::optional<std::string>& answers) {
  Evidence evidence{
      .input = data_excerpt(test.input),
      .error_output = excerpt(run.errors, run.errors.size(), {.lines = 24, .line_bytes = 160})};
  if (problem.unit_tests) {
    evidence.is_unit_test = true;
    evidence.assertion = run.assertion;
    evidence.actual = excerpt(run.output);
    return evidence;
  }
  if (is_conversation(problem)) {
    evidence.transcript =
        run.transcript.empty() ? "[nothing was said]\n" : transcript_excerpt(run.transcript);
    return evidence;
  }
  checker::Difference difference;
  if (run.verdict == Verdict::ac) {
    // Beside a checker's message, the plain difference shows where to look.
    const checker::Comparison comparison =
        problem.checker ? checker::Comparison{.case_sensitive = true}
                        : checker::parse_comparison(test.settings.checker_args);
    difference = checker::compare(test.answer, answers ? *answers : run.output, comparison)
                     .value_or(checker::Difference{});
  }
  if (answers && !answers->empty()) {
    // The whole output is shown, from about as far in as the difference.
    difference.output_offset = difference.output_offset * run.output.size() / answers->size();
  }
  evidence.expected = data_excerpt(test.answer, difference.answer_offset);
  evidence.actual = data_excerpt(run.output, difference.output_offset);
  evidence.difference = difference.message;
  return evidence;
}

void add_shown_test(Engine& engine, const Problem& problem, const Test& test, TestResult& result) {
  const auto text_of = [&](const fs::path& file) {
    return file.empty() ? "" : data_excerpt(*engine.test_data.read(problem, file).text);
  };
  Feedback& feedback = result.evidence->feedback;
  const package::ShownTest shown = package::shown_files(problem, test);
  feedback.hides_input = shown.input != test.input;
  if (feedback.hides_input) feedback.input = text_of(shown.input);
  feedback.hides_answer = shown.answer != test.answer;
  if (feedback.hides_answer) feedback.expected = text_of(shown.answer);
  // Our own comparison quotes the answer.
  if (feedback.hides_answer && result.verdict == Verdict::wa && !problem.checker &&
      !problem.interactor && !result.evidence->difference.empty()) {
    feedback.hides_message = true;
  }
  feedback.hint = trim(excerpt(trim(test.hint), 0, {.lines = 24, .line_bytes = 1000}));
  constexpr size_t most_blocks = 8;
  for (const File& input : package::other_inputs(test)) {
    if (feedback.blocks.size() == most_blocks) break;
    feedback.blocks.push_back({printable_line(input.name), excerpt(input.content)});
  }
  if (!shown.interaction.empty()) {
    feedback.blocks.push_back(
        {"An example of the dialogue",
         transcript_excerpt(*engine.test_data.read(problem, shown.interaction).text)});
  }
}

}  // namespace judge::engine
