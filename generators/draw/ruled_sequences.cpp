#include "generators/draw/ruled_sequences.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/strings.hpp"
#include "generators/schema/sequence_rules.hpp"

namespace judge::gen {
namespace {

/// Whether to close a bracket, with `depth` open and `left` characters to go.
bool closes_bracket(Shape shape, Int depth, Int left, Random& random) {
  using enum Shape;
  if (depth == 0 || depth == left) return depth > 0;
  if (shape == min || shape == sorted || shape == palindrome) return false;
  if (shape == max || shape == reversed || shape == alternating) return true;
  // This chance makes every balanced string equally likely.
  return random.in({1, 2 * left * (depth + 1)}) <= depth * (left + depth + 2);
}

std::vector<Int> draw_brackets(const Extent& extent, ValueStream& values, Random& random) {
  const Range kinds{0, extent.values.high / 2};
  std::vector<Int> drawn;
  std::vector<Int> open;
  for (size_t left = extent.length; left > 0; --left) {
    if (closes_bracket(values.shape(), open.size(), left, random)) {
      drawn.push_back(open.back() + 1);
      open.pop_back();
    } else {
      const size_t pair = (drawn.size() + open.size()) / 2;
      drawn.push_back(open.emplace_back(2 * values.next(kinds, pair, extent.length / 2)));
    }
  }
  return drawn;
}

/// Changes as few values as the quotas demand. It goes through them in a random order, so that the
/// changes do not gather at the end.
void meet_quotas(std::vector<Int>& values, const Node& field, const Extent& extent,
                 Random& random) {
  constexpr int random_tries = 4;
  Occurrences occurrences(field, extent);
  std::vector<size_t> places(values.size());
  std::iota(places.begin(), places.end(), size_t{0});
  random.shuffle(places);
  for (const size_t place : places) {
    Int& value = values[place];
    for (int turn = 0; turn < random_tries && !occurrences.allows(value); ++turn)
      value = random.in(extent.values);
    if (!occurrences.allows(value)) value = occurrences.substitute();
    occurrences.add(value);
  }
}

/// Gives the values as many different ones as `different` allows, and keeps their shape as far as
/// it can. If there are too many, those that are close become one, which keeps their order.
void meet_variety(std::vector<Int>& values, const Node& field, const Extent& extent, Shape shape,
                  Random& random) {
  std::vector<Int> seen = values;
  std::ranges::sort(seen);
  seen.erase(std::unique(seen.begin(), seen.end()), seen.end());
  const Range allowed{std::max<Int>(extent.times.front().low, 1),
                      std::min<Int>(extent.times.front().high, std::ssize(seen))};
  if (allowed.empty()) {
    meet_quotas(values, field, extent, random);
    if (shape == Shape::sorted || shape == Shape::reversed) std::ranges::sort(values);
    if (shape == Shape::reversed) std::ranges::reverse(values);
    return;
  }
  const Int kept = shape == Shape::mixed && random.one_in(2) ? random.in(allowed) : allowed.high;
  const Int count = std::ssize(seen);
  std::vector<Int> stand_ins;
  for (Int group = 0; group < kept; ++group) {
    const Range members{(group * count + kept - 1) / kept, ((group + 1) * count - 1) / kept};
    stand_ins.push_back(seen[static_cast<size_t>(random.in(members))]);
  }
  for (Int& value : values) {
    const Int rank = std::ranges::lower_bound(seen, value) - seen.begin();
    value = stand_ins[static_cast<size_t>(rank * kept / count)];
  }
}

std::vector<Int> with_border(const std::vector<Int>& inner, const Node& grid,
                             const Extent& extent) {
  std::vector<Int> cells(extent.length * extent.width, *grid.border);
  auto next = inner.begin();
  for (size_t place = 0; place < cells.size(); ++place) {
    if (!is_in_border(grid, extent, place)) cells[place] = *next++;
  }
  return cells;
}

class Fitting {
 public:
  Fitting(const Node& field, Shape shape, Random& random)
      : field_(field),
        random_(random),
        stays_near_(field.order != Order::any || is_placed(shape)) {}

  /// Changes the values that break a rule. Returns false if it reaches a dead end.
  bool fit(std::vector<Int>& values, const Extent& extent, std::vector<Variable>& variables) {
    rules_.start(field_, extent, variables);
    for (size_t place = 0; place < values.size(); ++place) {
      if (!rules_.fits(values[place])) {
        const std::optional<size_t> holder = holder_of_demanded(values, place);
        if (holder) std::swap(values[place], values[*holder]);
        // The rules have already counted the value that an earlier cell had.
        if (holder && *holder < place) return fit(values, extent, variables);
        const bool is_mended = holder && rules_.fits(values[place]);
        if (!is_mended && !swap_with_later(values, place) && !replace(values, place)) return false;
      }
      if (rules_.add(values[place])) return false;
    }
    return !rules_.finish();
  }

  /// Whether most values had to repeat the one before, as under a[i] >= a[i-1] at the upper bound.
  bool is_stuck(size_t count) const {
    return field_.notation == Notation::number && !field_.each.empty() && count >= 16 &&
           2 * forced_repeats_ > count;
  }

  /// Whether the shape puts particular values in particular places. A value that breaks a rule is
  /// then replaced by the nearest allowed one, which keeps most of the shape.
  static bool is_placed(Shape shape) {
    return shape != Shape::mixed && shape != Shape::uniform && shape != Shape::palindrome;
  }

 private:
  bool is_scarce(size_t value) const {
    return value + field_.once >= field_.symbols.size() ||
           std::ranges::any_of(field_.quotas, [&](const Quota& quota) {
             return quota.most && contains(quota.characters, field_.symbols[value]);
           });
  }

  /// A condition may demand a scarce character in one cell of a grid, such as the exit in a corner.
  /// This finds where the draw has put it instead.
  std::optional<size_t> holder_of_demanded(const std::vector<Int>& values, size_t place) {
    // Each search may go through the whole grid, and so may the fitting after it.
    constexpr size_t most_demands = 16;
    if (field_.kind != Kind::grid || field_.each.empty() || demands_.size() == most_demands ||
        rules_.meets_conditions(values[place])) {
      return {};
    }
    std::vector<Int> wanted;
    for (size_t value = 0; value < field_.symbols.size(); ++value) {
      if (!rules_.meets_conditions(value)) continue;
      if (!is_scarce(value)) return {};
      wanted.push_back(value);
    }
    if (wanted.empty()) return {};
    demands_.push_back(place);
    for (size_t other = values.size(); other-- > 0;) {
      if (contains(wanted, values[other]) && !contains(demands_, other)) return other;
    }
    return {};
  }

  /// Where values must not repeat, it is better to move one than to change it.
  bool swap_with_later(std::vector<Int>& values, size_t place) {
    // If this many later values do not fit, few will, and a search near the value is quicker.
    constexpr size_t tries = 32;
    const size_t later = values.size() - place - 1;
    if (field_.order != Order::any || (!field_.is_distinct && field_.once == 0)) return false;
    for (size_t i = 0; i < std::min(tries, later); ++i) {
      const size_t other = place + 1 + (later <= tries || stays_near_ ? i : random_.below(later));
      if (!rules_.fits(values[other])) continue;
      std::swap(values[place], values[other]);
      return true;
    }
    return false;
  }

  bool replace(std::vector<Int>& values, size_t place) {
    const std::optional<Int> other = stays_near_ ? near(values[place]) : any_value();
    if (!other) return false;
    if (place > 0 && other == values[place - 1]) ++forced_repeats_;
    values[place] = *other;
    return true;
  }

  /// Finds an allowed value near `wanted`. Under a[i] % 1000 == 0, each search takes hundreds of
  /// steps. So once many of the values found have been a multiple of some stride apart, the next
  /// value on that stride is tried first.
  std::optional<Int> near(Int wanted) {
    constexpr size_t enough_to_trust = 16;
    if (searches_ >= enough_to_trust && stride_ > 1) {
      const Int guess = wanted - (wanted - anchor_) % stride_;
      if (rules_.fits(guess)) return guess;
    }
    const std::optional<Int> found = rules_.nearest(wanted);
    if (!found || (searches_ > 0 && found == anchor_)) return found;
    if (searches_++ > 0) stride_ = greatest_common_divisor(stride_, *found - anchor_);
    anchor_ = *found;
    return found;
  }

  std::optional<Int> any_value() {
    const Range range = rules_.promising();
    if (range.size() <= 1 || field_.notation == Notation::number) {
      return near(range.size() <= 1 ? range.low : random_.in(range));
    }
    std::vector<Int> allowed;
    for (Int value = range.low; value <= range.high - field_.once; ++value) {
      if (rules_.allows(value)) allowed.push_back(value);
    }
    if (allowed.empty()) return {};
    return random_.pick(allowed);
  }

  const Node& field_;
  Random& random_;
  bool stays_near_;
  SequenceRules rules_;
  /// The places that have demanded a scarce character.
  std::vector<size_t> demands_;
  size_t forced_repeats_ = 0;
  size_t searches_ = 0;
  Int anchor_ = 0;
  Int stride_ = 0;
};

}  // namespace

std::vector<Int> draw_ruled_sequence(const Node& field, const Extent& extent,
                                     std::optional<Int> max_sum, Shape shape,
                                     std::vector<Variable>& variables, RecentValues& recent,
                                     Random& random) {
  using enum Shape;
  std::vector<Int> drawn;
  std::vector<Int> dull;
  // Random values soon run out of room under a condition such as a[i] > a[i-1]. So sorted values
  // are tried next, and at last the least or the greatest values, which leave the most room.
  for (const Shape each : {shape, shape, shape, sorted, reversed, small, large, min, max}) {
    if (!dull.empty() && each == small) break;
    ValueStream values(each, random, recent);
    drawn = field.is_balanced
                ? draw_brackets(extent, values, random)
                : draw_sequence(field, inside_border(field, extent), max_sum, values, random);
    if (field.counts_different_values()) {
      meet_variety(drawn, field, extent, values.shape(), random);
    } else if (!field.quotas.empty()) {
      meet_quotas(drawn, field, extent, random);
    }
    if (field.border) drawn = with_border(drawn, field, extent);
    Fitting fitting(field, values.shape(), random);
    if (!fitting.fit(drawn, extent, variables)) continue;
    if (!fitting.is_stuck(drawn.size()) || Fitting::is_placed(shape)) return drawn;
    if (dull.empty()) dull = drawn;
  }
  return dull.empty() ? drawn : dull;
}

}  // namespace judge::gen
