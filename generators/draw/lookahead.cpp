#include "generators/draw/lookahead.hpp"

#include <utility>

#include "base/strings.hpp"
#include "generators/schema/pattern.hpp"
#include "generators/schema/range_search.hpp"

namespace judge::gen {

Range Lookahead::estimate(const Expression& expression, Int value) {
  state_.variables[node_.id].value = value;
  return expression.estimate({model_.ranges, &state_.variables, node_.id});
}

bool Lookahead::allows(Int value) {
  if (node_.pattern && !node_.pattern->can_end(Pattern::start, static_cast<size_t>(value))) {
    return false;
  }
  const bool is_allowed = std::ranges::all_of(
      node_.guards, [&](const Guard& guard) { return estimate(guard.holds, value).high != 0; });
  if (!is_allowed) ++misses_;
  return is_allowed;
}

Int Lookahead::rounds_after(size_t repeat) const {
  return state_.rounds[repeat] - state_.variables[repeat].value;
}

Int Lookahead::room(size_t cap) const {
  const Cap& rule = model_.caps[cap];
  return rule.limit.evaluate(state_.variables).value_or(0) - state_.totals[cap] -
         rounds_after(rule.repeat) * rule.least;
}

Int Lookahead::rounds_left_in(size_t outermost) const {
  Int rounds = 1;
  for (auto id = node_.repeat; id && *id >= outermost; id = model_.nodes[*id].repeat) {
    rounds = std::min<Int>(rounds * (rounds_after(*id) + 1), most_values);
  }
  return rounds;
}

Range Lookahead::within(Range range, const Cap& cap, Int most) {
  const auto fits = [&](Int value) { return estimate(cap.term, value).low <= most; };
  if (fits(range.low) || fits(range.high)) return side_that_holds(range, fits);
  const bool rises = estimate(cap.term, range.low).low <= estimate(cap.term, range.high).low;
  return rises ? Range{range.low, range.low} : Range{range.high, range.high};
}

Range Lookahead::promising(Range range) {
  for (const Guard& guard : node_.guards) {
    if (!guard.is_monotone) continue;
    range =
        side_that_holds(range, [&](Int value) { return estimate(guard.holds, value).high != 0; });
  }
  for (size_t i = 0; i < model_.caps.size(); ++i) {
    const Cap& cap = model_.caps[i];
    if (cap.repeat == node_.id && cap.least > 0) {
      range.high = range.clamp(cap.limit.evaluate(state_.variables).value_or(0) / cap.least);
    } else if (node_.id > cap.repeat && contains(cap.fields, node_.id)) {
      range = within(range, cap, room(i));
    }
  }
  return range;
}

Range Lookahead::fair(Range range, Int percent) {
  for (size_t i = 0; i < model_.caps.size(); ++i) {
    const Cap& cap = model_.caps[i];
    if (node_.id <= cap.repeat || !contains(cap.fields, node_.id)) continue;
    const Int spare = std::clamp<Int>(room(i) - cap.least, 0, largest_value);
    const Int rounds = rounds_left_in(cap.repeat);
    if (rounds > 1) range = within(range, cap, cap.least + spare * percent / 100 / rounds);
  }
  return range;
}

Int Lookahead::room_after(const Assignment& update, Int value) {
  std::vector<Variable>& variables = state_.variables;
  variables[node_.id].value = value;
  Int& running = variables[update.running].value;
  const Int now = std::exchange(running, update.value.evaluate(variables).value_or(0));
  const Range next{node_.values.low.evaluate(variables).value_or(1),
                   node_.values.high.evaluate(variables).value_or(0)};
  const Range open = next.empty() ? next : promising(next);
  const Int room = !open.empty() && (allows(open.low) || allows(open.high)) ? open.size() : 0;
  running = now;
  return room;
}

Range Lookahead::sparing(Range range, const Assignment& update) {
  const Int later = rounds_left_in(model_.nodes[update.running].parent) - 1;
  const Int after_low = room_after(update, range.low);
  const Int after_high = room_after(update, range.high);
  const auto [worst, best] = std::minmax(after_low, after_high);
  if (later == 0 || worst > 1 || worst == best || best > range.size()) return range;
  // Each later round takes at least what this one does, and on average half of its share.
  const Int spare = range.size() - 1 - saturated_product(range.size() - best, later);
  const Int share = std::max<Int>(0, spare) * 2 / (later + 2);
  return after_low == best ? Range{range.low, range.low + share}
                           : Range{range.high - share, range.high};
}

Range Lookahead::contested(Range range) {
  Range part{range.high, range.high};
  const auto share_with_later = [&](const Expression& term, Int most) {
    const std::vector<size_t> fields = term.fields();
    if (!contains(fields, node_.id) || fields.back() == node_.id) return;
    const auto leaves_all = [&](Int value) { return estimate(term, value).high <= most; };
    part.low = std::min(
        part.low, leaves_all(range.low) ? side_that_holds(range, leaves_all).high : range.low);
  };
  for (const Guard& guard : node_.guards) {
    const Expression::Op op = guard.holds.term().op;
    if (op != Expression::Op::at_most && op != Expression::Op::less) continue;
    share_with_later(guard.holds.left(), estimate(guard.holds.right(), range.high).high);
  }
  for (size_t i = 0; i < model_.caps.size(); ++i) {
    const Cap& cap = model_.caps[i];
    if (node_.id > cap.repeat)
      share_with_later(cap.term, room(i) / std::max<Int>(1, rounds_left_in(cap.repeat)));
  }
  return part;
}

std::optional<Int> Lookahead::nearest(Range range, Int wanted) {
  return nearest_that_holds(range, wanted, [&](Int value) { return allows(value); });
}

}  // namespace judge::gen
