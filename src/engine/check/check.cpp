#include "engine/check/check.hpp"

#include <fmt/core.h>

#include <array>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/wire.hpp"
#include "checker/compare.hpp"
#include "engine/run/execute.hpp"

namespace judge::engine {
namespace {

using package::ProgramSource;

Check run_checker(Engine& engine, const Problem& problem, const ProgramSource& checker,
                  const Outputs& outputs) {
  const Execution run = execute(engine.runner, engine.builder.package_program(problem, checker),
                                tool_invocation(problem, checker, Role::checker, outputs));
  return read_check(problem, checker, Role::checker, outputs, run);
}

checker::Comparison comparison_for(const Location& where, const std::vector<std::string>& args) {
  try {
    return checker::parse_comparison(args);
  } catch (const Error& failure) {
    throw Error(where, failure.message(), failure.remedy());
  }
}

}  // namespace

void require_valid_flags(const Problem& problem, const std::vector<Test>& tests) {
  if (problem.checker || problem.interactor) return;
  for (const Test& test : tests) comparison_for(test.checker_args_where, test.checker_args);
}

Digest checker_key(Engine& engine, const Problem& problem) {
  Hasher hasher;
  const auto add = [&](std::string_view role, const ProgramSource& tool) {
    hasher.add(role).add(engine.builder.package_program(problem, tool).key());
    hasher.add(static_cast<std::uint64_t>(tool.protocol));
    hash_limits(problem.checker_limits, hasher);
  };
  if (problem.checker) add("checker", *problem.checker);
  for (const ProgramSource& further : problem.further_checkers) add("checker", further);
  if (problem.interactor) add("interactor", *problem.interactor);
  hasher.add(problem.files.input).add(problem.files.output);
  hasher.add(wire::encode(std::array{problem.points_scale, static_cast<double>(problem.most_passes),
                                     problem.files.is_lenient ? 1.0 : 0.0,
                                     problem.checker_sees_files ? 1.0 : 0.0,
                                     problem.scoring ? 1.0 : 0.0}));
  return hasher.finish();
}

Check check_output(Engine& engine, const Problem& problem, const Outputs& outputs) {
  if (!problem.checker) {
    const std::optional<checker::Difference> difference = checker::compare(
        outputs.answer, outputs.output, comparison_for({problem.folder}, outputs.checker_args));
    return difference ? Check{.message = difference->message} : Check{.accepted = true};
  }
  Hasher hasher;
  hasher.add("check").add(checker_key(engine, problem)).add(outputs.checker_args);
  for (const sandbox::FileView& file : outputs.files) hasher.add(file.name).add(file.content);
  const Digest key = hasher.add(outputs.input).add(outputs.answer).add(outputs.output).finish();
  return engine.store.remembered(key, [&] {
    Check check = run_checker(engine, problem, *problem.checker, outputs);
    for (const ProgramSource& further : problem.further_checkers) {
      if (!check.accepted) break;
      const Check next = run_checker(engine, problem, further, outputs);
      if (!next.accepted || check.award.kind == Award::Kind::none) check = next;
    }
    return check;
  });
}

Check check_output(Engine& engine, const Problem& problem, const Test& test,
                   std::string_view output) {
  const DataFile input = engine.test_data.read(problem, test.input);
  const DataFile answer = engine.test_data.read(problem, test.answer);
  return check_output(engine, problem, {*input.text, *answer.text, output, test.checker_args});
}

std::string validate_input(Engine& engine, const Problem& problem, std::string_view input,
                           const std::vector<std::string>& args,
                           const package::ValidatorArgs& own_args) {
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
    if (run.exited_with(icpc_accepts)) continue;
    if (run.exited_with(0) && validator.protocol != package::Protocol::icpc) continue;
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

}  // namespace judge::engine
