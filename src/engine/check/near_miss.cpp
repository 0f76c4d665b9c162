#include "engine/check/near_miss.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/check/amid_labels.hpp"
#include "engine/check/check.hpp"
#include "engine/check/judge_test.hpp"
#include "engine/run/run_case.hpp"
#include "engine/submission/submission.hpp"

namespace judge::engine {
namespace {

bool may_be_all_that_is_wrong(const TestResult& test) {
  return test.cause == Cause::exit_status || test.cause == Cause::letter_case;
}

bool run_and_forgive(Engine& engine, const Problem& problem, const Program& program,
                     const Case& test, Cause miss) {
  const CaseRun run = run_case(engine, problem, program, test);
  const bool is_forgiven = miss == Cause::exit_status && run.cause() == miss;
  // An empty output proves nothing: a program that fails at once prints nothing, and some answers
  // are empty.
  if ((run.verdict != Verdict::ac && !is_forgiven) || run.check || trim(run.output).empty()) {
    return false;
  }
  Outputs outputs{test.input, test.answer, run.output, test.settings.checker_args};
  if (miss == Cause::letter_case) std::erase(outputs.checker_args, "case_sensitive");
  if (check_output(engine, problem, outputs).accepted) return true;
  if (!deserves_second_reading(problem, outputs)) return false;
  const SecondReading second = read_amid_labels(engine, problem, program, test, outputs);
  return second.check && second.check->accepted;
}

bool is_otherwise_right(Engine& engine, const Problem& problem, const Program& program,
                        const Test& test, Cause miss) try {
  Hasher hasher;
  hasher.add("near miss").add(static_cast<std::uint64_t>(miss));
  hasher.add(request_for(engine, problem, program, test).key());
  return engine.store.remembered(hasher.add(label_basis(engine, problem).digest).finish(), [&] {
    const DataFile input = engine.test_data.read(problem, test.input);
    const DataFile answer = engine.test_data.read(problem, test.answer);
    return run_and_forgive(engine, problem, program, {test, *input.text, *answer.text}, miss);
  });
} catch (const std::exception&) {
  // This check only gives advice, and a checker may well crash on half an output.
  return false;
}

Doubt doubt_on(Cause miss, const std::string& where, const TestResult& first) {
  const std::string example =
      fmt::format("({}: {})", printable_line(first.name), printable_line(first.message, 120));
  if (miss == Cause::letter_case) {
    return {.cause = "A program gave right answers in the wrong letter case",
            .reason = fmt::format("prints the right answer on {}, but for letter case {}", where,
                                  example),
            .remedy =
                "If case should not count, take the flag case_sensitive from the problem's "
                "tests. In a 2025-09 package, it is in data/test_group.yaml.",
            .override_keys = manual_score};
  }
  return {.cause = "A program gave right answers and then ended with an error",
          .reason = fmt::format("prints the right answer on {}, but does not end with status 0 {}",
                                where, example),
          .remedy =
              "The usual causes are 'void main', 'return 1' and a last wait for Enter. If "
              "that should not cost the mark, give it yourself.",
          .override_keys = manual_score};
}

}  // namespace

void remark_on_near_miss(Engine& engine, const Problem& problem, const Program& program,
                         SubmissionResult& result) {
  if (is_conversation(problem) || problem.unit_tests) return;
  const auto first = std::ranges::find_if(result.tests, may_be_all_that_is_wrong);
  if (first == result.tests.end()) return;
  const Cause miss = first->cause;
  size_t forgiven = 0;
  for (size_t index = 0; index < result.tests.size(); ++index) {
    const TestResult& test = result.tests[index];
    if (test.verdict && test.cause != miss) continue;
    if (!is_otherwise_right(engine, problem, program, problem.tests[index], miss)) break;
    ++forgiven;
  }
  if (forgiven == 0) return;
  const size_t right = forgiven + static_cast<size_t>(std::ranges::count(result.tests, Verdict::ac,
                                                                         &TestResult::verdict));
  result.doubts.push_back(
      doubt_on(miss,
               right == result.tests.size()
                   ? "every test"
                   : fmt::format("at least {} of {} tests", right, result.tests.size()),
               *first));
}

}  // namespace judge::engine
