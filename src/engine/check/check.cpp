#include "engine/check/check.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/wire.hpp"
#include "checker/compare.hpp"
#include "engine/run/execute.hpp"
#include "engine/run/run_case.hpp"
#include "engine/submission/sources.hpp"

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

Check compare_with_answer(const Problem& problem, const Outputs& outputs) {
  checker::Comparison comparison = comparison_for({problem.folder}, outputs.checker_args);
  // The strict comparison comes first, so that most right outputs need only one.
  const bool minds_case = std::exchange(comparison.case_sensitive, true);
  const auto in_case = checker::compare(outputs.answer, outputs.output, comparison);
  if (!in_case) return {.accepted = true};
  comparison.case_sensitive = false;
  const auto in_any_case = checker::compare(outputs.answer, outputs.output, comparison);
  const auto& difference = minds_case ? in_case : in_any_case;
  if (!difference) return {.accepted = true, .case_difference = in_case->without_remark};
  return {.message = difference->message,
          .judge_message = problem.expects_messages() ? difference->message : "",
          .is_right_but_for_case = !in_any_case};
}

void require_no_clash(const ProgramSource& validator, const Program& program, const Test& test,
                      const std::vector<File>& files) {
  for (const File& file : files) {
    for (const File& own : program.facts().sources) {
      if (!names_clash(own.name, file.name)) continue;
      throw Error({display_path(test.files / file.name)},
                  fmt::format("{} has a file of this name too", printable_line(validator.name)),
                  "Rename one of them: the validator runs among the test's files and its own.");
    }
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
  hasher.add(problem.ignores_prompts ? "prompts are ignored" : "prompts are wrong");
  hasher.add(wire::encode(std::array{
      problem.points_scale, static_cast<double>(problem.most_passes),
      problem.files.is_lenient ? 1.0 : 0.0, problem.checker_sees_files ? 1.0 : 0.0,
      problem.checker_sees_source ? 1.0 : 0.0, problem.expects_messages() ? 1.0 : 0.0,
      problem.format == package::Format::hydro ? 1.0 : 0.0, problem.scoring ? 1.0 : 0.0}));
  return hasher.finish();
}

Check check_output(Engine& engine, const Problem& problem, const Outputs& outputs) {
  if (!problem.checker) return compare_with_answer(problem, outputs);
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
  Outputs outputs{*input.text, *answer.text, output, test.checker_args};
  // No program printed this output, so the reference stands in for one.
  std::vector<File> source;
  if (problem.checker_sees_source && problem.checker && problem.reference() != nullptr) {
    const Program& checker = engine.builder.package_program(problem, *problem.checker);
    source = source_for_checker(
        problem, checker, engine.builder.package_program(problem, problem.reference()->source));
    outputs.files = visible_to(checker, source);
  }
  return check_output(engine, problem, outputs);
}

std::string validate_input(Engine& engine, const Problem& problem, std::string_view input,
                           const Test& settings) {
  if (problem.input_validators.empty()) return {};
  const std::vector<File> files = read_test_files(settings.files);
  for (const ProgramSource& validator : problem.input_validators) {
    std::vector<std::string> all = settings.args;
    for (const auto& [name, own] : settings.validator_args) {
      if (name.empty() || name == validator.path.filename() || name == validator.path.stem()) {
        all.insert(all.begin(), own.begin(), own.end());
      }
    }
    const Program& program = engine.builder.package_program(problem, validator);
    require_no_clash(validator, program, settings, files);
    const Execution run = execute(engine.runner, program,
                                  {.input = input,
                                   .args = all,
                                   .limits = problem.checker_limits,
                                   .files = sandbox::views_of(files),
                                   .is_tool = true});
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
