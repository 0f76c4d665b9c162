#include "generators/schema/model.hpp"

#include <fmt/core.h>

#include "base/strings.hpp"
#include "generators/schema/pattern.hpp"

namespace judge::gen {
namespace {

Expression either_of(const Expression& left, const Expression& right) {
  return {Expression::Op::either, left, right};
}

std::string as_written(const Bounds& bounds) {
  return bounds.is_fixed ? bounds.low.text() : bounds.low.text() + ".." + bounds.high.text();
}

class Analysis {
 public:
  Analysis(Model& model, bool is_narrowed) : model_(model), is_narrowed_(is_narrowed) {}

  void run() {
    model_.ranges.assign(model_.nodes.size(), {});
    for (Node& node : model_.nodes) find_range(node);
    for (Cap& cap : model_.caps) study(cap);
    for (Node& node : model_.nodes) {
      mark_sizes(node);
      add_needs(node);
      for (const Condition& condition : node.conditions) add_condition(node, condition);
    }
    for (const Node& node : model_.nodes) {
      if (node.kind == Kind::running) find_consumers(node);
    }
    certain_size(model_.nodes.front(), 1);
  }

 private:
  using Op = Expression::Op;

  void find_range(Node& node) {
    node.guards.clear();
    node.is_size = node.divides_cap = false;
    const Node& parent = model_.nodes[node.parent];
    node.repeat = parent.kind == Kind::repeat ? parent.id : parent.repeat;
    Range range = model_.widest(node.kind == Kind::scalar ? node.values : node.length);
    if (node.kind != Kind::scalar) range.low = node.kind == Kind::repeat ? 1 : fewest(node);
    if (node.kind == Kind::running) range = {-largest_value, largest_value};
    node.follows_running = node.kind == Kind::running;
    for (const size_t id : (node.values.low + node.values.high).fields()) {
      node.follows_running = node.follows_running || model_.nodes[id].follows_running;
    }
    // An empty range would make nonsense of the estimates that use it.
    model_.ranges[node.id] = {range.low, std::max(range.low, range.high)};
  }

  Int fewest(const Node& node) const { return std::max<Int>(0, model_.widest(node.length).low); }

  /// Whether the node occurs every time that `block`, which holds it, does.
  bool always_occurs(size_t id, size_t block) const {
    while (id != block) {
      id = model_.nodes[id].parent;
      const Node& holder = model_.nodes[id];
      if (holder.kind == Kind::one_of) return false;
      if (holder.kind == Kind::repeat && fewest(holder) == 0) return false;
    }
    return true;
  }

  size_t line_of(const Node& node) const {
    return model_.nodes[node.parent].kind == Kind::line ? node.parent : node.id;
  }

  void need(const Node& node, const Expression& condition, const Location& where,
            const std::string& failure) {
    for (const Expression& part : condition.conjuncts()) {
      const Range truth = part.estimate({model_.ranges});
      if (truth.low == 1) continue;
      if (truth.high == 0 && (!is_narrowed_ || always_occurs(node.id, 0))) {
        throw Error(where, "no input is possible: " + failure, "Change the bounds.");
      }
      const bool is_monotone = part.is_one_sided() && !part.uses(Op::element);
      const std::vector<size_t> used = part.fields();
      const bool can_change = std::ranges::any_of(
          used, [&](size_t id) { return model_.nodes[id].kind == Kind::running; });
      for (const size_t id : used) {
        Node& field = model_.nodes[id];
        // A running value is sure to stay as it is only within one line.
        if (can_change && line_of(field) != line_of(node)) continue;
        if (field.is_field() && always_occurs(node.id, model_.block_of(id))) {
          field.guards.push_back({part, is_monotone});
        }
      }
    }
  }

  void need(const Node& node, const Expression& condition, const std::string& failure) {
    need(node, condition, node.where, failure);
  }

  void add_needs(const Node& node) {
    if (!node.is_field() && node.kind != Kind::repeat) return;
    const Int fewest_allowed = node.kind == Kind::tree ? 1 : 0;
    need(node, at_most({Op::max, node.length.low, {fewest_allowed}}, node.length.high),
         fmt::format("the size of {} cannot be {}", node.name, as_written(node.length)));
    need(node, at_most({0}, node.width),
         fmt::format("the size of {} cannot be {}", node.name, node.width.text()));
    if (node.kind == Kind::repeat) return;

    const Expression length =
        node.length.is_fixed ? node.length.low : Expression::of_field(Op::variable, node.id);
    Expression count = length * node.width;
    if (node.has_edges()) count = node.kind == Kind::tree ? length - 1 : node.width;
    if (node.kind == Kind::graph) add_graph_needs(node);
    add_form_needs(node, length);
    if (!node.has_values()) return;

    Expression has_room = at_most(node.values.low, node.values.high);
    if (count.estimate({model_.ranges}).low < 1)
      has_room = either_of(at_most(count, {0}), has_room);
    need(node, has_room,
         fmt::format("no value of {} is in {}", node.name, as_written(node.values)));
    if (node.is_distinct && !node.is_permutation) {
      const Expression choices = node.values.high - node.values.low + 1;
      need(node, either_of(at_most(count, choices), at_most(count, {0})),
           fmt::format("{} needs {} distinct values, but {} has fewer", node.name,
                       as_written(node.length), as_written(node.values)));
    }
    const auto inner = [](const Expression& size) { return Expression(Op::max, size - 2, {0}); };
    if (node.border) count = inner(length) * inner(node.width);
    if (node.once > 0) {
      need(node, at_most(node.once, count),
           fmt::format("{} has no room for the characters that occur once", node.name));
    }
    if (!node.quotas.empty()) add_quota_needs(node, count);
  }

  void add_variety_needs(const Node& node, const Expression& count, const Expression& choices) {
    const Quota& quota = node.quotas.front();
    const std::string failure =
        fmt::format("{} cannot have the number of values that 'different' says", node.name);
    need(node, at_most(quota.least, {Op::min, count, {Op::max, choices, {0}}}), failure);
    if (!quota.most) return;
    need(node, at_most({Op::max, quota.least, {Op::min, count, {1}}}, *quota.most), failure);
  }

  void add_quota_needs(const Node& node, const Expression& count) {
    const Expression choices = node.values.high - node.values.low + 1;
    if (node.counts_different_values()) return add_variety_needs(node, count, choices);
    const std::string failure =
        fmt::format("the values of {} cannot occur as often as 'occurs' says", node.name);
    Expression least(node.once);
    Expression most(node.once);
    size_t capped_characters = node.once;
    for (const Quota& quota : node.quotas) {
      const Expression groups = quota.characters.empty() ? choices : Expression(1);
      least = least + groups * Expression(Op::max, quota.least, {0});
      if (!quota.most) continue;
      need(node, at_most(quota.least, *quota.most), failure);
      most = most + groups * *quota.most;
      capped_characters += quota.characters.size();
    }
    need(node, at_most(least, count), failure);
    const Quota& first = node.quotas.front();
    if (first.characters.empty() ? first.most.has_value()
                                 : capped_characters == node.symbols.size())
      need(node, at_most(count, most), failure);
  }

  void add_form_needs(const Node& node, const Expression& length) {
    const std::string size = as_written(node.length);
    if (node.is_balanced) {
      need(node, at_most({Op::remainder, length, {2}}, {0}),
           fmt::format("{} needs an even length to be balanced, and not {}", node.name, size));
    }
    if (node.is_symmetric) {
      need(node, {Op::equal, length, node.width},
           fmt::format("{} needs as many rows as columns to be symmetric", node.name));
    }
    if (!node.pattern) return;
    const std::string failure = fmt::format("no match of the pattern has the length {}", size);
    need(node, at_most(node.pattern->shortest(), length), failure);
    if (const auto longest = node.pattern->longest())
      need(node, at_most(length, *longest), failure);
  }

  void add_graph_needs(const Node& node) {
    const Expression& vertices = node.length.low;
    const std::string size =
        fmt::format("{} vertices and {} edges", vertices.text(), node.width.text());
    if (node.graph.is_connected) {
      need(node, at_most(vertices - 1, node.width),
           fmt::format("{} cannot be connected with {}", node.name, size));
    }
    const Expression capacity = most_edges(node.graph, vertices);
    need(node,
         node.graph.has_parallel_edges ? either_of(at_most(node.width, {0}), at_most({1}, capacity))
                                       : at_most(node.width, capacity),
         fmt::format("{} cannot have {}", node.name, size));
  }

  void add_condition(const Node& node, const Condition& condition) {
    need(node, condition.holds, condition.where, condition.holds.text() + " never holds");
    for (const Expression& part : condition.holds.conjuncts()) {
      const Op op = part.term().op;
      if ((op != Op::at_most && op != Op::less) || part.left().term().op != Op::sum) continue;
      Node& array = model_.nodes[part.left().term().field];
      const std::vector<size_t> used = part.right().fields();
      if ((used.empty() || used.back() < array.id) &&
          always_occurs(node.id, model_.block_of(array.id))) {
        array.max_sum = part.right() - (op == Op::less ? 1 : 0);
      }
    }
  }

  static bool is_bounded_by(const Node& field, const Node& running) {
    const auto mentions = [&](const Expression& each) {
      return contains(each.fields(), running.id);
    };
    return mentions(field.values.low) || mentions(field.values.high) ||
           std::ranges::any_of(field.guards, mentions, &Guard::holds);
  }

  void find_consumers(const Node& running) {
    std::vector<std::pair<size_t, Assignment>> consumers;
    for (const Node& node : model_.nodes) {
      for (const Assignment& update : node.updates) {
        if (update.running != running.id) continue;
        const std::vector<size_t> used = update.value.fields();
        if (used.empty()) return;
        const Node& last = model_.nodes[used.back()];
        if (last.kind != Kind::scalar || last.id < running.id || !is_bounded_by(last, running))
          return;
        consumers.emplace_back(last.id, update);
      }
    }
    for (const auto& [id, update] : consumers) model_.nodes[id].uses_up = update;
  }

  void mark_sizes(Node& node) {
    node.is_size = node.is_size || (!node.length.is_fixed && !node.has_free_length);
    for (const Expression* size : {&node.length.low, &node.length.high, &node.width}) {
      for (const size_t id : size->fields()) {
        if (model_.nodes[id].kind == Kind::scalar) model_.nodes[id].is_size = true;
      }
    }
  }

  void study(Cap& cap) {
    Node& repeat = model_.nodes[cap.repeat];
    const Int least = cap.term.estimate({model_.ranges}).low;
    cap.fields = cap.term.fields();
    cap.never_falls = least >= 0;
    cap.least = always_occurs(cap.field, repeat.children.front())
                    ? std::clamp<Int>(least, 0, largest_value)
                    : 0;
    repeat.divides_cap = true;
    for (const size_t id : repeat.length.high.fields()) model_.nodes[id].divides_cap = true;
    if (!cap.never_falls) return;
    need(repeat, at_most(repeat.length.low * cap.least, cap.limit), cap.where,
         fmt::format("the sum of {} is always above {}", cap.term.text(), cap.limit.text()));
  }

  /// A value that the size is sure to reach in some input: its greatest if no other field,
  /// condition or cap restricts it, and otherwise its least.
  Int certain_reach(const Expression& size) const {
    const Range range = size.estimate({model_.ranges});
    for (const size_t id : size.fields()) {
      const Node& field = model_.nodes[id];
      const bool is_free =
          field.kind == Kind::scalar && field.values.high.constant() && may_be_at_top(field);
      if (!is_free || is_capped(id)) return std::clamp<Int>(range.low, 0, largest_value);
    }
    return std::clamp<Int>(range.high, 0, largest_value);
  }

  /// Whether all guards of a field use no other field and let it be at its upper bound.
  bool may_be_at_top(const Node& field) const {
    std::vector<Variable> variables(field.id + 1);
    variables.back().value = model_.ranges[field.id].high;
    return std::ranges::all_of(field.guards, [&](const Guard& guard) {
      return guard.holds.fields().size() == 1 && guard.holds.evaluate(variables) == 1;
    });
  }

  bool is_capped(size_t id) const {
    return std::ranges::any_of(model_.caps,
                               [&](const Cap& cap) { return contains(cap.fields, id); });
  }

  /// Throws TooLarge now for an input whose excess a draw would find only after millions of values.
  void certain_size(const Node& node, Int copies) const {
    constexpr Int far_too_many = 1'000'000'000;
    const bool holds_cap = std::ranges::any_of(
        model_.caps, [&](const Cap& cap) { return model_.is_inside(cap.field, node.id); });
    const bool is_limited = !node.length.is_fixed && (is_capped(node.id) || holds_cap);
    const Int length = certain_reach(is_limited ? node.length.low : node.length.high);
    const Int width = certain_reach(node.width);
    for (const Int factor : {node.kind == Kind::graph ? 1 : length, width}) {
      copies *= std::min(factor, power_of_ten(27));
      if (copies > far_too_many) throw TooLarge(node, copies);
    }
    for (const size_t child : node.children) certain_size(model_.nodes[child], copies);
  }

  Model& model_;
  bool is_narrowed_;
};

}  // namespace

size_t Model::block_of(size_t id) const {
  while (nodes[id].kind != Kind::block) id = nodes[id].parent;
  return id;
}

bool Model::is_inside(size_t id, size_t ancestor) const {
  while (id > ancestor) id = nodes[id].parent;
  return id == ancestor;
}

const Node& Model::whole_of(const Node& node) const {
  const Node& holder = nodes[nodes[node.parent].parent];
  return holder.is_on_one_line ? holder : node;
}

bool Model::has_updates_in_shapes() const {
  for (const Node& node : nodes) {
    for (size_t id = node.parent; id != 0 && !node.updates.empty(); id = nodes[id].parent) {
      if (nodes[id].kind == Kind::one_of) return true;
    }
  }
  return false;
}

Range Model::widest(const Bounds& bounds) const {
  return {std::max(-largest_value, bounds.low.estimate({ranges}).low),
          std::min(largest_value, bounds.high.estimate({ranges}).high)};
}

void analyse(Model& model, bool is_narrowed) { Analysis(model, is_narrowed).run(); }

Expression most_edges(const GraphRules& rules, const Expression& vertices) {
  Expression pairs = vertices * (vertices - 1);
  if (!rules.is_directed || rules.is_acyclic) pairs = pairs / 2;
  return rules.has_loops ? pairs + vertices : pairs;
}

TooLarge::TooLarge(const Node& node, Int values)
    : Error(node.where,
            fmt::format("{} asks for {} values or more, and an input may hold {}", node.name,
                        grouped_text(values), grouped_text(most_values)),
            "Lower the bounds, or cap a sum over the repeats with max_sum.") {}

}  // namespace judge::gen
