#pragma once

#include <optional>
#include <vector>

#include "generators/schema/model.hpp"

namespace judge::gen {

/// What a walk knows so far.
struct State {
  std::vector<Variable> variables;
  /// For each node that is a repeat, how many rounds it has.
  std::vector<Int> rounds;
  /// For each cap, the sum so far.
  std::vector<Int> totals;
};

/// Tells which values of a number, or which lengths, leave the rest of the input possible. So an
/// author can write `m: 0..10^5` before a connected graph, and never see too few edges drawn.
class Lookahead {
 public:
  Lookahead(const Model& model, State& state, const Node& node)
      : model_(model), state_(state), node_(node) {}

  /// False only if no valid input goes on with this value.
  bool allows(Int value);
  /// The part of the range that is worth drawing from. It is never empty, but may leave out valid
  /// values.
  Range promising(Range range);
  /// The part of the range in which this round takes at most `percent` percent of an even share of
  /// a capped sum, so that enough is left for the later rounds.
  Range fair(Range range, Int percent);
  /// For a number that uses up a running value, as a time that must rise does: the part of the
  /// range that leaves each later round its share.
  Range sparing(Range range, const Assignment& update);
  /// A size may share a limit with a later field, as n does in n*m <= 10^6. This gives the part of
  /// the range in which the size can grow only at the other field's cost. If it shares no limit,
  /// this gives just the top of the range.
  Range contested(Range range);
  /// An allowed value in the range, at or close to `wanted`.
  std::optional<Int> nearest(Range range, Int wanted);
  /// How many values have been found not to be allowed.
  std::size_t misses() const { return misses_; }

 private:
  Range estimate(const Expression& expression, Int value);
  Int rounds_after(std::size_t repeat) const;
  /// What this round can add to a cap's sum.
  Int room(std::size_t cap) const;
  /// How many rounds, this one included, are still to come in that node and the repeats it holds.
  Int rounds_left_in(std::size_t outermost) const;
  /// How many values the next round can choose from, if this one takes that value.
  Int room_after(const Assignment& update, Int value);
  Range within(Range range, const Cap& cap, Int most);

  const Model& model_;
  State& state_;
  const Node& node_;
  std::size_t misses_ = 0;
};

}  // namespace judge::gen
