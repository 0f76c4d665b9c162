#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/text/terminal.hpp"
#include "report/text/text.hpp"

namespace judge::report {
namespace {

using authoring::Counterexample;
using authoring::StressResult;

using Shrinking = Counterexample::Shrinking;

/// More than `run` shows of a test: a shrunk input is meant to be read whole.
constexpr ExcerptSize shown_input{.lines = 30, .line_bytes = 200};

std::string title_of(const StressResult& result) {
  const Counterexample& example = *result.counterexample;
  if (example.is_flaky) return "Failing input:";
  if (result.is_exhaustive) return "Smallest failing input:";
  return example.shrinking == Shrinking::finished ? "Smallest failing input found:"
                                                  : "Failing input:";
}

std::string render_counterexample(const StressResult& result, const Style& style) {
  const Counterexample& example = *result.counterexample;
  const engine::Evidence& evidence = example.evidence;
  std::string text =
      fmt::format("{} {}\n  {}\n", paint(title_of(result), Ink::bold, style),
                  paint(in_words(result.verdict), ink_of(result.verdict), style), example.message);
  if (!contains(example.message, evidence.difference)) {
    text += fmt::format("  First difference: {}\n", evidence.difference);
  }
  text += "\n" + render_block("Input", excerpt(example.input, 0, shown_input), style);
  if (!example.args.empty()) text += render_block("Arguments", join(example.args, " "), style);
  const bool is_judge_error = result.verdict == Verdict::je;
  if (is_judge_error && evidence.transcript.empty() && !evidence.expected.empty()) {
    text += render_block("The reference printed", evidence.expected, style);
  }
  return text + render_outputs(evidence, !is_judge_error, style);
}

std::string describe_pass(const StressResult& result) {
  const std::string inputs = count_of(result.runs, "input");
  if (!result.is_exhaustive) {
    return fmt::format(
        " on {}, seed {}\nThat is evidence, not proof. Another --seed or more --runs tries "
        "others.\n",
        inputs, result.seed);
  }
  return fmt::format(
      " on all {}\nEvery valid input was tried, so this is a proof: provided that the schema, the "
      "reference\nand the checker are right, and the program acts the same each time.\n",
      inputs);
}

std::string describe_failure(const StressReport& report) {
  const StressResult& result = report.result;
  if (!result.counterexample) return "\n" + result.message + "\n";
  const Counterexample& example = *result.counterexample;
  std::string text = fmt::format(" after {}", count_of(result.runs, "input"));
  if (!result.is_exhaustive) text += ", on " + in_words(example.origin);
  if (example.shrinking != Shrinking::none && example.shrink_runs > 0) {
    text += example.input.size() < example.original_size
                ? fmt::format("; shrunk from {} to {}", to_string(Bytes{example.original_size}),
                              to_string(Bytes{example.input.size()}))
                : "; shrinking";
    text += example.input.size() < example.original_size ? " in " : " took ";
    text += count_of(example.shrink_runs, "run");
  }
  text += fmt::format("\nReproduce with: {}\n", printable_line(report.command));
  if (report.saved) {
    text +=
        fmt::format("{} test {}\n", report.saved->is_new ? "Saved as" : "The package already has",
                    printable_line(report.saved->test));
  }
  return text;
}

}  // namespace

std::string render_stress(const StressReport& report, const Style& style) {
  const StressResult& result = report.result;
  std::vector<std::string> heading = {paint(printable_line(result.problem), Ink::bold, style)};
  if (!result.language.empty()) heading.push_back(printable_line(result.language));
  heading.push_back("against " + printable_line(result.reference));
  if (!result.sandbox.empty()) heading.push_back(render_sandbox(result.sandbox, style));

  return join_sections(
      {join(heading, " · ") + "\n",
       result.counterexample ? render_counterexample(result, style) : "",
       render_diagnosis(result.diagnosis, style),
       render_compile_log(result.verdict, result.compile_log, style),
       render_notes(result.notes, style),
       verdict_in_full(result.verdict, style) +
           (result.verdict == Verdict::ac ? describe_pass(result) : describe_failure(report))});
}

}  // namespace judge::report
