#include "authoring/generate/hand_written.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/check/check.hpp"
#include "engine/check/judge_test.hpp"
#include "package/load.hpp"

namespace judge::authoring {
namespace {

/// Throws unless the reference passes the test, and the checker accepts its answer as an output.
void require_right_answer(Engine& engine, const Problem& problem, const Test& test) {
  if (!fs::exists(test.answer)) package::fail_without_answer(problem, test.input);
  const package::ProgramSource& reference = reference_of(problem);
  const TestResult result =
      judge_test(engine, problem, engine.builder.package_program(problem, reference), test);
  if (result.verdict == Verdict::wa) {
    throw Error({display_path(test.answer)},
                fmt::format("the reference, {}, fails against this hand-written answer: {}",
                            reference.name, result.message),
                "One of the two is wrong. If it is the answer, every right program would fail. "
                "If both are right, the tests need a checker or a float_tolerance.");
  }
  if (result.verdict != Verdict::ac) {
    throw Error(
        {display_path(test.input)},
        fmt::format("the reference, {}, gets {} on this hand-written input: {}", reference.name,
                    to_string(result.verdict.value_or(Verdict::je)), result.message),
        "Correct one of the two.");
  }
  // A checker may need no answer, or one in a form of its own, with the output in a .out file.
  const std::string answer = *engine.test_data.read(problem, test.answer).text;
  const bool has_output = fs::exists(fs::path(test.answer).replace_extension(".out"));
  if (!problem.checker || engine::is_conversation(problem) || trim(answer).empty() || has_output)
    return;
  const engine::Check check = check_output(engine, problem, test, answer);
  if (check.accepted) return;
  throw Error({display_path(test.answer)},
              "the checker rejects this hand-written answer: " + check.message,
              "Correct the answer or the checker.");
}

}  // namespace

void validate_hand_written(Engine& engine, const Problem& problem, const gen::Recipe& recipe,
                           const std::vector<std::string>& names) {
  const std::optional<gen::Schema> own_schema = schema_of(problem);
  const std::vector<Test> tests = plan_with_settings(problem, recipe, names);
  engine.workers.for_each(tests.size(), [&](size_t index) {
    const Test& test = tests[index];
    std::optional<gen::Schema> schema = own_schema;
    for (const gen::RecipeGroup& group : recipe.groups) {
      if (test.is_in(group.folder)) schema = group.schema;
    }
    const auto input = engine.test_data.read(problem, test.input).text;
    const auto fault =
        fault_in_input(engine, problem, schema, test, *input, display_path(test.input));
    if (fault) throw Error(*fault);
    require_right_answer(engine, problem, test);
  });
}

}  // namespace judge::authoring
