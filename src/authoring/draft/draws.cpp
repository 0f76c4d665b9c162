#include "authoring/draft/draws.hpp"

#include "base/strings.hpp"
#include "generators/draw/draw.hpp"
#include "generators/draw/random.hpp"
#include "generators/schema/model.hpp"

namespace judge::authoring {
namespace {

using gen::Shape;
using gen::Size;

/// A draw that holds more values, or tries more in vain, is passed over, since it would take
/// seconds to make and to check.
constexpr size_t most_trial_values = 3'000'000;

Size up_to(size_t size) { return {Size::Rule::within, {0, size}}; }

void draw_into(TrialInputs& drawn, const gen::Schema& schema, std::uint64_t seed, Size size,
               const std::vector<gen::Shaping>& shapes) {
  try {
    std::string input = gen::draw(schema, seed,
                                  {.size = size,
                                   .shapes = shapes,
                                   .most = most_trial_values,
                                   .most_misses = most_trial_values});
    drawn.bytes += input.size();
    if (!contains(drawn.inputs, input)) drawn.inputs.push_back(std::move(input));
  } catch (const gen::TooLarge&) {
    ++drawn.too_large;
  } catch (const Error& failure) {
    if (drawn.failed++ == 0) drawn.trouble = failure.message();
  }
}

}  // namespace

TrialInputs trial_inputs(const gen::Schema& schema, std::uint64_t seed, size_t count) {
  // A draw that fails has searched for long, and a few of those say enough.
  constexpr size_t most_failures = 3;
  constexpr size_t most_bytes = 4 << 20;
  TrialInputs drawn;
  const auto add = [&](size_t number, Size size, Shape shape) {
    if (drawn.failed < most_failures && drawn.too_large < most_failures + drawn.inputs.size())
      draw_into(drawn, schema, gen::seed_for(seed, std::to_string(number)), size, {{"", shape}});
  };
  add(0, {Size::Rule::min}, Shape::min);
  add(1, up_to(6), Shape::max);
  for (size_t number = 3; number < count && drawn.bytes < most_bytes; ++number)
    add(number, up_to(number % 8 == 7 ? 200 : 3 + number / 4), Shape::any);
  // This comes last, since it alone may use up the bytes.
  add(2, {Size::Rule::max}, Shape::mixed);
  if (drawn.inputs.empty() && drawn.failed == 0) {
    drawn.trouble =
        "even the smallest inputs are too large to try, so none was tried. Lower the draft's least "
        "sizes.";
  }
  std::ranges::stable_sort(drawn.inputs, {}, &std::string::size);
  return drawn;
}

std::vector<std::string> inputs_between(const gen::Schema& tighter, const gen::Schema& looser,
                                        const gen::drafting::Question& question,
                                        std::uint64_t seed) {
  using Kind = gen::drafting::Question::Kind;
  constexpr size_t enough_bytes = 20'000;
  const bool is_rule = question.kind == Kind::rule;
  const bool is_lower = question.kind == Kind::lower_bound;
  const size_t wanted = is_rule ? 8 : 3;
  std::vector<gen::Shaping> shapes{{"", is_rule ? Shape::any : Shape::mixed}};
  if (!is_rule && !question.field.empty())
    shapes.push_back({question.field, is_lower ? Shape::min : Shape::max});

  std::vector<std::string> found;
  size_t bytes = 0;
  const auto look = [&](size_t tries, Size size) {
    for (size_t turn = 0; turn < tries && found.size() < wanted && bytes < enough_bytes; ++turn) {
      TrialInputs drawn;
      draw_into(drawn, looser, seed * tries + turn, size, shapes);
      if (drawn.inputs.empty()) return;
      const std::string& input = drawn.inputs.front();
      bytes += input.size() / 16;
      if (!tighter.accepts(input) && !contains(found, input)) found.push_back(input);
    }
  };
  if (!question.needs_size) look(is_rule ? 48 : 4, up_to(12));
  bytes = 0;
  if (found.empty()) look(3, {is_lower ? Size::Rule::min : Size::Rule::max});
  return found;
}

}  // namespace judge::authoring
