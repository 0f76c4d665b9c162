#include "engine/check/judge_case.hpp"

#include <exception>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "engine/check/amid_labels.hpp"
#include "engine/check/check.hpp"
#include "engine/check/evidence.hpp"
#include "engine/run/ceilings.hpp"

namespace judge::engine {
namespace {

constexpr std::string_view without_labels = "without prompts and labels, ";

struct CheckedRun {
  Check check;
  Wording wording;
  bool was_read_twice = false;
  /// Where prompts are ignored and there were some: the rest of the output, which was checked.
  std::optional<std::string> answers;
};

/// Checks the run's output. If it is rejected and `program` is given, it is read again without that
/// program's prompts and labels. The second reading decides the verdict only if the problem ignores
/// prompts.
CheckedRun check_run(Engine& engine, const Problem& problem, const Program* program,
                     const Case& test, const CaseRun& run) {
  if (run.check) return {*run.check};
  Outputs outputs{test.input, test.answer, run.output, test.settings.checker_args};
  if (!run.written.empty() && problem.checker) {
    outputs.files =
        visible_to(engine.builder.package_program(problem, *problem.checker), run.written);
  }
  CheckedRun checked;
  // A checker that expects numbers may well crash on a prompt.
  std::exception_ptr crash;
  try {
    checked.check = check_output(engine, problem, outputs);
  } catch (const Error&) {
    if (!problem.ignores_prompts) throw;
    crash = std::current_exception();
  }
  checked.was_read_twice =
      !checked.check.accepted && program != nullptr && deserves_second_reading(problem, outputs);
  SecondReading second;
  try {
    if (checked.was_read_twice) second = read_amid_labels(engine, problem, *program, test, outputs);
  } catch (const Error&) {
    // Unless prompts are ignored, the second reading only gives advice, so the verdict stands.
    if (problem.ignores_prompts) throw;
  }
  checked.wording = std::move(second.wording);
  if (problem.ignores_prompts && second.check) {
    checked.check = std::move(*second.check);
    checked.answers = std::move(second.answers);
  } else if (crash) {
    std::rethrow_exception(crash);
  }
  checked.wording.case_difference = checked.check.case_difference;
  return checked;
}

JudgedCase judge_run(Engine& engine, const Problem& problem, const Program* program,
                     const Case& test, CaseRun run) {
  TestResult result{.verdict = run.verdict,
                    .time = run.measurement.cpu,
                    .memory = run.measurement.peak_memory,
                    .message = run.message,
                    .note = run.slip};
  CheckedRun checked;
  const Check& check = checked.check;
  if (run.verdict == Verdict::ac) {
    checked = check_run(engine, problem, program, test, run);
    result.verdict = check.accepted ? Verdict::ac : Verdict::wa;
    (check.accepted ? result.remark : result.message) = check.message;
    result.rule = check.rule;
    result.award = check.award;
    result.wording = std::move(checked.wording);
    if (!check.accepted && checked.answers) result.message.insert(0, without_labels);
    if (!check.accepted && !run.error_line.empty())
      result.message += "; it reported: " + run.error_line;
  }
  // An interactor's message is kept even if the program then failed.
  result.judge_message = run.check ? run.check->judge_message : check.judge_message;
  if (result.verdict != Verdict::ac) {
    refuse_if_disk_was_short(run.measurement);
    result.cause = check.is_right_but_for_case ? Cause::letter_case
                   : run.was_skipped           ? Cause::skipped
                                               : run.cause();
    result.wording.may_be_legacy_text = !is_conversation(problem) && !is_utf8(run.output) &&
                                        count_characters(test.answer) < test.answer.size();
    result.evidence = gather_evidence(problem, test, run, checked.answers);
    result.evidence->feedback = {.hides_message = check.has_team_message,
                                 .message = check.team_message};
  }
  return {std::move(result), std::move(run.output), std::move(run.transcript),
          checked.was_read_twice};
}

}  // namespace

JudgedCase judge_case(Engine& engine, const Problem& problem, const Program& program,
                      const Case& test) {
  return judge_run(engine, problem, &program, test, run_case(engine, problem, program, test));
}

JudgedCase judge_execution(Engine& engine, const Problem& problem, const Program& program,
                           const Case& test, CaseRun run) {
  return judge_run(engine, problem, &program, test, std::move(run));
}

JudgedCase make_answer(Engine& engine, const Problem& problem, const Program& solution, Case test) {
  CaseRun run = run_case(engine, problem, solution, test);
  const bool has_answer = !is_conversation(problem) || !run.check;
  const std::string answer = has_answer ? run.output : "";
  test.answer = answer;
  // No program is passed, so there is no second reading: an answer must be right as it stands.
  JudgedCase judged = judge_run(engine, problem, nullptr, test, std::move(run));
  judged.output = answer;
  return judged;
}

}  // namespace judge::engine
