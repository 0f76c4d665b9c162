// Counts the valid inputs of a schema. Independent values are counted by formulas. Where later
// fields depend on a field, the count is a sum over that field's values. Whatever is too hard or
// too slow to count is left out, and the result is then a lower bound.

#include <map>
#include <set>
#include <utility>

#include "generators/draw/enumerate.hpp"
#include "generators/schema/pattern.hpp"
#include "generators/schema/rules.hpp"

namespace judge::gen {
namespace {

constexpr Int countless = power_of_ten(36);

Int times(Int left, Int right) { return std::min(countless, saturated_product(left, right)); }
Int count_power(Int base, Int exponent) {
  return std::min(countless, saturated_power(base, exponent));
}

/// The ways to pick `count` of `size` things in order.
Int arrangements(Int size, Int count) {
  if (count > size) return 0;
  Int result = 1;
  for (; count > 0 && result < countless; --count) result = times(result, size--);
  return result;
}

Int combinations(Int size, Int count) {
  if (count > size) return count == 0 ? 1 : 0;
  count = std::min(count, size - count);
  Int result = 1;
  for (Int i = 1; i <= count && result < countless; ++i) {
    if (__builtin_mul_overflow(result, size - count + i, &result)) return countless;
    result /= i;
  }
  return std::min(result, countless);
}

class DomainCounter {
 public:
  explicit DomainCounter(const Model& model)
      : model_(model), variables_(model.nodes.size()), is_used_(model.nodes.size()) {
    for (const Node& node : model.nodes) {
      for (const Expression& each :
           {node.values.low, node.values.high, node.length.low, node.length.high, node.width}) {
        note_uses(each);
      }
      for (const Condition& condition : node.conditions) note_uses(condition.holds);
    }
    for (const Cap& cap : model.caps) {
      note_uses(cap.term);
      note_uses(cap.limit);
    }
  }

  DomainSize count() {
    const Int inputs = count_block(model_.nodes.front());
    return {inputs, is_exact_ && inputs < countless};
  }

 private:
  using Op = Expression::Op;
  using Steps = std::vector<const Node*>;

  void note_uses(const Expression& expression) {
    for (const size_t id : expression.fields()) is_used_[id] = true;
    for (const Op op : {Op::sum, Op::least, Op::greatest, Op::element}) {
      uses_elements_ = uses_elements_ || expression.uses(op);
    }
  }

  Int at_least(Int count) {
    is_exact_ = false;
    return count;
  }

  Range range_of(const Bounds& bounds) const {
    const std::optional<Int> low = bounds.low.evaluate(variables_);
    const std::optional<Int> high = bounds.high.evaluate(variables_);
    return low && high ? Range{*low, *high} : Range{1, 0};
  }

  /// Adds up `count` over the range. It starts at the top, where the counts are largest, so that
  /// the lower bound is good if the steps run out.
  template <typename Count>
  Int sum_over(Range range, const Count& count) {
    Int sum = 0;
    for (Int value = range.high; value >= range.low && sum < countless; --value) {
      if (value != range.high && --steps_left_ < 0) return at_least(sum);
      sum = std::min(countless, sum + count(value));
    }
    return sum;
  }

  Int count_block(const Node& block) {
    Steps steps;
    for (const size_t id : block.children) {
      const Node& child = model_.nodes[id];
      if (child.kind == Kind::line) {
        for (const size_t field : child.children) steps.push_back(&model_.nodes[field]);
      }
      steps.push_back(&child);
    }
    return count_from(steps, 0);
  }

  /// The ways to go on once the step at `index` is done.
  Int count_after(const Steps& steps, size_t index) {
    const Node& node = *steps[index];
    for (const Condition& condition : node.conditions) {
      if (condition.holds.evaluate(variables_) != 1) return 0;
    }
    for (const Cap& cap : model_.caps) {
      if (cap.field == node.id && at_most(cap.term, cap.limit).evaluate(variables_) != 1) return 0;
    }
    return count_from(steps, index + 1);
  }

  Int count_from(const Steps& steps, size_t index) {
    if (index == steps.size()) return 1;
    const Node& node = *steps[index];
    if (node.kind == Kind::line) return count_after(steps, index);
    const bool has_used_elements =
        node.kind != Kind::scalar && is_used_[node.id] && node.is_field() && uses_elements_;
    if (has_used_elements || !node.each.empty() || !node.quotas.empty() || !node.starts.empty()) {
      return at_least(0);
    }
    Range range = range_of(node.kind == Kind::scalar ? node.values : node.length);
    if (node.kind != Kind::scalar) range.low = std::max(range.low, node.least_length());
    if (is_used_[node.id] && node.is_field()) {
      return sum_over(range, [&](Int value) {
        variables_[node.id].value = value;
        if (node.kind == Kind::scalar && node.is_indexed)
          variables_[node.id].elements = {as_element(node, value)};
        const Int ways = count_one(node, value);
        return ways == 0 ? 0 : times(ways, count_after(steps, index));
      });
    }
    const Int ways = node.kind == Kind::scalar
                         ? std::min(countless, range.size())
                         : sum_over(range, [&](Int length) { return count_one(node, length); });
    return ways == 0 ? 0 : times(ways, count_after(steps, index));
  }

  Int count_one(const Node& node, Int length) {
    if (node.kind == Kind::scalar) return 1;
    if (node.kind == Kind::repeat) return count_rounds(node, length);
    if (node.kind == Kind::one_of) return count_shapes(node);
    const Int width =
        node.kind == Kind::tree ? length - 1 : node.width.evaluate(variables_).value_or(-1);
    if (width < 0) return 0;
    const Int size = std::min(countless, range_of(node.values).size());
    if (node.has_edges()) return times(count_edges(node, length, width), count_power(size, width));

    if (node.pattern) return count_matches(*node.pattern, length);
    if (node.is_balanced) return count_balanced(size / 2, length);
    if (node.is_symmetric && length != width) return 0;
    Int cells = node.is_symmetric ? times(length, length + 1) / 2 : times(length, width);
    if (node.border) cells = times(std::max<Int>(length - 2, 0), std::max<Int>(width - 2, 0));
    if (node.diagonal) cells -= std::min(length, width);
    const Int once = node.once;
    if (node.order != Order::any) {
      return combinations(node.is_distinct ? size : size + cells - 1, cells);
    }
    if (node.is_distinct) return arrangements(size, cells);
    return times(arrangements(cells, once), count_power(size - once, cells - once));
  }

  /// The Catalan number, times the choices of a kind for each pair.
  Int count_balanced(Int kinds, Int length) {
    if (length % 2 == 1) return 0;
    const Int pairs = length / 2;
    const Int paths = combinations(length, pairs);
    const Int ways = times(paths / (pairs + 1), count_power(kinds, pairs));
    return paths == countless ? at_least(ways) : ways;
  }

  Int count_matches(const Pattern& pattern, Int length) {
    // For each state, the number of texts that lead to it and can still be completed.
    std::map<Pattern::State, Int> ways{{Pattern::start, 1}};
    if (!pattern.can_end(Pattern::start, static_cast<size_t>(length))) return 0;
    Int total = 1;
    for (auto left = static_cast<size_t>(length); left > 0 && total < countless; --left) {
      steps_left_ -= std::ssize(ways);
      if (steps_left_ < 0) return at_least(total);
      total = 0;
      for (const auto& [state, count] : std::exchange(ways, {})) {
        for (const char c : pattern.alphabet()) {
          const Pattern::State next = pattern.after(state, c);
          if (!pattern.can_end(next, left - 1)) continue;
          ways[next] = std::min(countless, ways[next] + count);
          total = std::min(countless, total + count);
        }
      }
    }
    return total;
  }

  /// The same edges in another order, or with their ends swapped, count as another input.
  Int count_edges(const Node& field, Int vertices, Int edges) {
    const GraphRules& rules = field.graph;
    if (rules.as_parents) return arrangements(edges, edges);
    if (edges == 0) return rules.is_connected && vertices > 1 ? 0 : 1;
    const Int pairs = most_edges(rules, vertices).constant().value_or(countless);
    if (pairs == 0 || (!rules.has_parallel_edges && edges > pairs)) return 0;
    if (rules.is_connected) {
      if (edges < vertices - 1) return 0;
      const Int trees = times(count_power(vertices, std::max<Int>(0, vertices - 2)),
                              arrangements(vertices - 1, vertices - 1));
      return edges == vertices - 1 ? times(trees, count_power(2, edges)) : at_least(trees);
    }
    const auto ways = [&](Int each) {
      return rules.has_parallel_edges ? count_power(each, edges) : arrangements(each, edges);
    };
    if (rules.is_acyclic) return at_least(ways(pairs));
    if (rules.is_directed) return ways(pairs);
    if (!rules.has_loops) return times(ways(pairs), count_power(2, edges));
    return rules.has_parallel_edges ? ways(times(vertices, vertices)) : at_least(ways(pairs));
  }

  Int count_round(const Node& repeat) {
    if (repeat.until && !repeat.has_until_condition) return at_least(0);
    return count_block(model_.nodes[repeat.children.front()]);
  }

  Int count_rounds(const Node& repeat, Int rounds) {
    const bool is_capped = std::ranges::any_of(model_.caps, [&](const Cap& cap) {
      return cap.repeat <= repeat.id && model_.is_inside(cap.field, repeat.id);
    });
    if (rounds == 0) return 1;
    const bool are_linked =
        is_capped || !repeat.distinct_fields.empty() || (is_used_[repeat.id] && repeat.is_distinct);
    if (rounds > 1 && are_linked) return at_least(0);
    if (!is_used_[repeat.id]) {
      const Int each = count_round(repeat);
      return repeat.is_distinct ? arrangements(each, rounds) : count_power(each, rounds);
    }
    Int ways = 1;
    for (Int round = 1; round <= rounds && ways != 0; ++round) {
      if (--steps_left_ < 0) return at_least(0);
      variables_[repeat.id].value = round;
      ways = times(ways, count_round(repeat));
    }
    return ways;
  }

  Int count_shapes(const Node& one_of) {
    std::set<std::string> first_words;
    Int sum = 0;
    Int largest = 0;
    for (const size_t id : one_of.children) {
      const Int ways = count_block(model_.nodes[id]);
      sum = std::min(countless, sum + ways);
      largest = std::max(largest, ways);
      const Node* first = &model_.nodes[id];
      while (first->kind == Kind::block || first->kind == Kind::line) ++first;
      const Range range = model_.widest(first->values);
      const bool is_plain = first->decimals == 0 && first->digits == 0 && !first->after &&
                            first->stops.empty() && first->token_width == 0;
      if (first->kind == Kind::scalar && range.size() == 1 && is_plain) {
        first_words.insert(first->symbols.empty() ? number_text(range.low) : first->symbols[0]);
      }
    }
    // Shapes that do not each start with a word of their own may overlap.
    return first_words.size() == one_of.children.size() ? sum : at_least(largest);
  }

  const Model& model_;
  std::vector<Variable> variables_;
  std::vector<bool> is_used_;
  bool uses_elements_ = false;
  bool is_exact_ = true;
  long steps_left_ = 300'000;
};

}  // namespace

std::string DomainSize::text() const {
  return (is_exact ? "" : "at least ") + (inputs == countless ? "10^36" : grouped_text(inputs)) +
         (inputs == 1 ? " input" : " inputs");
}

DomainSize domain_size(const Schema& schema) { return DomainCounter(schema.model()).count(); }

}  // namespace judge::gen
