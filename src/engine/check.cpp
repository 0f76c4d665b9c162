#include "engine/check.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/wire.hpp"
#include "checker/compare.hpp"
#include "engine/execute.hpp"

namespace judge {
namespace {

// The ICPC validator protocol.
constexpr int accepting_status = 42;
constexpr int rejecting_status = 43;

std::string one_line(std::string_view text) {
  return printable_line(shorten(replace_all(trim(text), "\n", " "), 400));
}

std::string feedback_of(const Execution& run) {
  for (const std::string_view name : {"judgemessage.txt", "teammessage.txt"}) {
    for (const File& file : run.collected) {
      if (file.name == name && !trim(file.content).empty()) return one_line(file.content);
    }
  }
  // Of a Python traceback, only the last line says what happened.
  if (run.errors.find("Traceback (most recent call last):") != std::string::npos) {
    return one_line(split_lines(trim(run.errors)).back());
  }
  return one_line(trim(run.errors).empty() ? run.output : run.errors);
}

Check run_checker(Engine& engine, const Problem& problem, const Outputs& outputs) {
  std::vector<std::string> args{"test.in", "test.ans", "feedback/"};
  args.insert(args.end(), outputs.checker_args.begin(), outputs.checker_args.end());
  const Execution run =
      execute(engine.runner, engine.builder.package_program(problem, *problem.checker),
              {.input = outputs.output,
               .args = std::move(args),
               .limits = problem.checker_limits,
               .files = {{"test.in", outputs.input}, {"test.ans", outputs.answer}, {"feedback/"}},
               .collect = "feedback",
               .is_tool = true});
  if (run.exited_with(accepting_status)) return {.accepted = true};
  const std::string feedback = feedback_of(run);
  if (run.exited_with(rejecting_status)) {
    return {.message = feedback.empty() ? "the checker rejected the output" : feedback};
  }
  const bool exited = run.exited_with(run.measurement.exit_code);
  throw Error({display_path(problem.checker->path)},
              exited
                  ? fmt::format("the checker exited with status {}{}{}", run.measurement.exit_code,
                                feedback.empty() ? "" : ": ", feedback)
                  : "the checker failed: " + run.message,
              "A checker must exit with 42 to accept and 43 to reject, whatever the output is.");
}

Comparison comparison_for(const Location& where, const std::vector<std::string>& args) {
  try {
    return parse_comparison(args);
  } catch (const Error& failure) {
    throw Error(where, failure.message(), failure.remedy());
  }
}

}  // namespace

void require_valid_flags(const Problem& problem, const std::vector<TestCase>& tests) {
  if (problem.checker) return;
  for (const TestCase& test : tests) comparison_for(test.checker_args_where, test.checker_args);
}

Digest checker_key(Engine& engine, const Problem& problem) {
  Hasher hasher;
  if (problem.checker) {
    hasher.add(engine.builder.package_program(problem, *problem.checker).key());
    hash_limits(problem.checker_limits, hasher);
  }
  return hasher.finish();
}

Check check_output(Engine& engine, const Problem& problem, const Outputs& outputs) {
  if (!problem.checker) {
    const std::optional<Difference> difference = compare(
        outputs.answer, outputs.output, comparison_for({problem.folder}, outputs.checker_args));
    return difference ? Check{.message = difference->message} : Check{.accepted = true};
  }
  Hasher hasher;
  hasher.add("check").add(checker_key(engine, problem)).add(outputs.checker_args);
  const Digest key = hasher.add(outputs.input).add(outputs.answer).add(outputs.output).finish();
  if (const std::optional<std::string> stored = engine.store.get(key)) {
    return wire::decode<Check>(*stored);
  }
  Check check = run_checker(engine, problem, outputs);
  engine.store.put(key, wire::encode(check));
  return check;
}

std::string validate_input(Engine& engine, const Problem& problem, std::string_view input,
                           const std::vector<std::string>& args, const ValidatorArgs& own_args) {
  for (const ProgramSource& validator : problem.input_validators) {
    std::vector<std::string> all = args;
    for (const auto& [name, own] : own_args) {
      if (name.empty() || name == validator.path.filename() || name == validator.path.stem()) {
        all.insert(all.begin(), own.begin(), own.end());
      }
    }
    const Execution run =
        execute(engine.runner, engine.builder.package_program(problem, validator),
                {.input = input, .args = all, .limits = problem.checker_limits, .is_tool = true});
    if (run.exited_with(accepting_status)) continue;
    if (run.exited_with(0)) {
      throw Error({display_path(validator.path)}, "this input validator exited with status 0",
                  "A validator must exit with 42 for a valid input, and 43 for an invalid one.");
    }
    const std::string said = feedback_of(run);
    return fmt::format("{} rejects it{}{}", printable_line(validator.name),
                       said.empty() ? "" : ": ", said);
  }
  return {};
}

}  // namespace judge
