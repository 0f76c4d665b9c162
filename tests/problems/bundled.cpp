#include "tests/problems/bundled.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/check/check.hpp"
#include "engine/run/execute.hpp"
#include "package/load.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

std::string input_text(std::int64_t input) { return std::to_string(input) + "\n"; }

/// Unlike a plain inRange, it does not start small.
template <typename Number>
rc::Gen<Number> evenly(Number min, Number max) {
  return rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Number>(min, max + 1));
}

/// Mostly characters that an output could hold, or the edit would be too easy to notice.
char any_character() {
  return *rc::gen::weightedOneOf<char>(
      {{3, rc::gen::elementOf(std::string("01"))},
       {3, rc::gen::elementOf(std::string("23456789ABCDEFaef+-. \n"))},
       {1, rc::gen::arbitrary<char>()}});
}

std::string with_a_byte_edited(std::string text) {
  const size_t at = *evenly<size_t>(0, text.size() - 1);
  switch (*evenly(0, 3)) {
    case 0:
      return text.replace(at, 1, 1, any_character());
    case 1:
      return text.insert(at, 1, any_character());
    case 2:
      return text.erase(at, 1);
    default:
      return text.erase(at);
  }
}

std::string with_a_token_edited(const std::string& text) {
  std::vector<std::string> tokens = split_words(text);
  const auto any_token = [&] {
    return tokens.begin() + *evenly<std::ptrdiff_t>(0, std::ssize(tokens) - 1);
  };
  const auto token = any_token();
  const auto other = any_token();
  switch (*evenly(0, 3)) {
    case 0:
      tokens.erase(token);
      break;
    case 1:
      tokens.insert(token, std::string(*other));
      break;
    case 2:
      tokens.push_back(*other);
      break;
    default:
      std::iter_swap(token, other);
  }
  return join(tokens, " ");
}

std::string respaced(const std::string& text) {
  const std::vector<std::string> spaces = {" ", "\n", "\r\n", "\t", "  \n\n"};
  const auto edge = rc::gen::oneOf(rc::gen::just(std::string()), rc::gen::elementOf(spaces));
  std::string spaced = *edge;
  spaced += join(split_words(text), *rc::gen::elementOf(spaces));
  return spaced + *edge;
}

}  // namespace

struct BundledProblem::Programs {
  explicit Programs(const std::string& id)
      : course(course::load_course(source_folder() / "judge.yaml", source_folder())),
        problem(package::load_problem({.id = id, .path = source_folder() / "problems" / id}, course,
                                      package::SecretTests::leave_out)),
        engine(course.languages, {}) {}

  Course course;
  Problem problem;
  Engine engine;
};

BundledProblem::BundledProblem(const std::string& id) : programs_(std::make_unique<Programs>(id)) {}
BundledProblem::~BundledProblem() = default;

std::string BundledProblem::solve(std::int64_t input) const {
  auto& [course, problem, engine] = *programs_;
  const Program& reference = engine.builder.package_program(problem, problem.reference()->source);
  const engine::Execution run = engine::execute(
      engine.runner, reference,
      {.input = input_text(input), .limits = engine::limits_for(problem, reference.language())});
  if (run.verdict != Verdict::ac) throw Error("the reference failed: " + run.message);
  return run.output;
}

std::string BundledProblem::check(std::int64_t input, const std::string& output) const {
  try {
    const engine::Check result = engine::check_output(
        programs_->engine, programs_->problem, {.input = input_text(input), .output = output});
    return result.accepted ? accepted : result.message;
  } catch (const Error& error) {
    return "JE: " + error.message();
  }
}

testing::AssertionResult BundledProblem::solves(std::int64_t input,
                                                const std::string& expected) const {
  const std::string output = solve(input);
  const std::string verdict = check(input, output);
  if (output == expected && verdict == accepted) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "for " << input << " the reference prints\n"
                                     << excerpt(output) << "where the test expects\n"
                                     << excerpt(expected) << "and the checker says: " << verdict;
}

void BundledProblem::assert_rejects_corruptions(std::int64_t input,
                                                const std::string& right) const {
  for (const std::string& output :
       {with_a_byte_edited(right), with_a_token_edited(right), respaced(right)}) {
    const std::string verdict = check(input, output);
    RC_LOG() << excerpt(output) << " -> " << verdict << "\n";
    RC_ASSERT_FALSE(verdict.starts_with("JE"));
    RC_ASSERT((verdict == accepted) == (split_words(output) == split_words(right)));
  }
}

std::vector<std::int64_t> edge_values(std::int64_t min, std::int64_t max) {
  std::set<std::int64_t> values = {min, min + 1, max - 1, max};
  for (int k = 0; k < 63; ++k) {
    for (const int step : {-1, 0, 1})
      values.insert(std::clamp<std::int64_t>((1LL << k) + step, min, max));
  }
  return {values.begin(), values.end()};
}

rc::Gen<std::int64_t> any_magnitude(std::int64_t min, std::int64_t max) {
  const auto most_bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(max - min)));
  return rc::gen::mapcat(evenly(0, most_bits - 1), [=](int dropped_bits) {
    return evenly(min, min + ((max - min) >> dropped_bits));
  });
}

}  // namespace judge::test
