#include "generators/draw/draw.hpp"

#include <utility>

#include "generators/draw/ruled_sequences.hpp"
#include "generators/draw/walk.hpp"
#include "generators/draw/worst_case/worst_case.hpp"
#include "generators/schema/range_search.hpp"

namespace judge::gen {
namespace {

/// After this many setbacks, a shape or a size that keeps failing is given up.
constexpr size_t patience = 6;

/// The advice for a rule that no draw has met. A condition on single elements is met only by
/// chance, so the author is pointed to a form that can be drawn directly.
std::string remedy_for(const Model& model, const Node& rule) {
  for (const Condition& condition : rule.conditions) {
    for (const Expression& part : condition.holds.parts()) {
      const Kind kind = model.nodes[part.term().field].kind;
      if (part.term().op != Expression::Op::element || kind == Kind::scalar) continue;
      if (kind == Kind::string) {
        return "Conditions on single characters are met only by chance. Describe the string with "
               "'pattern', as in {pattern: \"[0-9]{4}-[01][0-9]-[0-3][0-9]\"}.";
      }
      return "Conditions on single elements are met only by chance. Put one that holds for every "
             "element under 'each', or give those elements fields of their own.";
    }
  }
  return "Change the bounds. If such inputs exist but are rare, write a generator program.";
}

class RandomSource : public Source {
 public:
  RandomSource(const Model& model, std::uint64_t seed, const Style& style)
      : Source(model, nullptr, style.most),
        style_(style),
        random_(seed),
        fields_(model.nodes.size()) {
    for (const Node& node : model.nodes) {
      Field& field = fields_[node.id];
      for (const auto& [name, shape] : style.shapes) {
        if (!name.empty() && name != node.name) continue;
        if (misfit(shape, node, model)) continue;
        if (suits_values(shape)) field.values = shape;
        if (suits_edges(shape)) field.edges = shape;
        field.is_named = field.is_named || !name.empty();
      }
    }
  }

  std::optional<Int> choose(const Node& node, Range range) override {
    if (node.kind == Kind::one_of) return choose_shape(node, range);
    if (node.kind != Kind::scalar && node.length.is_fixed) return range.low;
    Lookahead ahead = walk_.look_ahead(node);
    range = ahead.promising(range);
    // In the last few rounds, a value may take all the room that a running value has left, since
    // that is a case worth testing.
    if (node.uses_up && (!is_nearly_done(node) || random_.one_in(2)))
      range = ahead.sparing(range, *node.uses_up);
    const bool follows_shape = node.kind == Kind::scalar && fields_[node.id].is_named;
    if (!follows_shape && walk_.setbacks() < 2 &&
        (style_.size.rule != Size::Rule::any || !random_.one_in(8))) {
      range = ahead.fair(range, model_.caps.empty() ? 100 : random_.in({50, 150}));
    }
    const Int wanted =
        node.is_size && !follows_shape ? choose_size(node, range) : choose_value(node, range);
    const std::optional<Int> allowed = ahead.nearest(range, wanted);
    misses_ += ahead.misses();
    if (misses_ > style_.most_misses) {
      throw TooLarge(node.where, "the values of " + node.name + " take too long to find",
                     "Ask for a smaller input.");
    }
    if (!allowed) wasted_ += static_cast<size_t>(std::min(range.size(), search_reach) / 4);
    // If no value is allowed, one is returned anyway, so that the walk reports the rule it breaks.
    return allowed.value_or(range.clamp(wanted));
  }

  void start(const Node& node, const Extent& extent) override {
    const bool gives_up = walk_.setbacks() >= patience;
    const Field& field = fields_[node.id];
    ValueStream values(gives_up ? Shape::any : field.values, random_, recent_);
    if (node.has_edges()) {
      plan_ = draw_edges(node, extent, field.edges, style_.is_tidy, values, random_);
      return;
    }
    const std::optional<Int> max_sum =
        node.max_sum ? node.max_sum->evaluate(walk_.state().variables) : std::nullopt;
    plan_ = node.has_element_rules() ? draw_ruled_sequence(node, extent, max_sum, values.shape(),
                                                           walk_.variables(), recent_, random_)
                                     : draw_sequence(node, extent, max_sum, values, random_);
    // Remember elements from all over the list, since a later field may be a query for any of them.
    for (size_t i = 0; i < std::min<size_t>(plan_.size(), 8); ++i) recent_.add(random_.pick(plan_));
  }

  std::optional<Int> next(const Node& /*node*/, Range /*range*/) override {
    return plan_[walk_.place()];
  }

  void reject(const Node& node, Blame /*blame*/, const std::string& why) override {
    rule_ = &node;
    why_ = why;
  }

  size_t position() const override { return walk_.size(); }

  bool retry(const Node& node, size_t failures, size_t position) override {
    if (walk_.size() > furthest_) {
      furthest_ = walk_.size();
      wasted_before_ = wasted_;
    }
    if (failures >= tries_for(node)) return false;
    wasted_ += walk_.size() - position + 1;
    const bool goes_on =
        wasted_ - wasted_before_ <= 200'000 + 16 * furthest_ && wasted_ <= 2 * most_values;
    turns_shape_ = goes_on && node.kind == Kind::one_of;
    return goes_on;
  }

  Drawn draw() {
    if (walk_.run())
      return {walk_.take_text(), walk_.size(),
              std::ranges::any_of(fields_, &Field::has_given_up_size)};
    throw Error(rule_->where, "found no valid input; in the last try, " + why_,
                remedy_for(model_, *rule_));
  }

 private:
  struct Field {
    Shape values = Shape::mixed;
    Shape edges = Shape::mixed;
    bool is_named = false;
    /// It is kept through the rounds of a repeat, so that a shape can span them.
    std::optional<ValueStream> stream;
    Int last_shape = 0;
    bool has_given_up_size = false;
  };

  bool is_nearly_done(const Node& node) const {
    const State& state = walk_.state();
    const size_t repeat = node.repeat.value_or(0);
    return !model_.nodes[repeat].repeat && state.rounds[repeat] - state.variables[repeat].value < 3;
  }

  size_t tries_for(const Node& node) const {
    constexpr size_t usual = 8;
    if (node.id == 0) return 256;
    if (node.kind == Kind::one_of) return 2 * node.children.size();
    const Node& holder = model_.nodes[node.parent];
    if (node.kind != Kind::block) {
      // A line that is alone in its block needs no tries of its own, since the block is retried.
      return holder.children.size() == 1 && model_.nodes[holder.parent].kind != Kind::one_of
                 ? 1
                 : usual;
    }
    return holder.is_distinct
               ? usual * (usual + static_cast<size_t>(walk_.state().rounds[holder.id]))
               : 2 * usual;
  }

  Int choose_shape(const Node& node, Range range) {
    Field& field = fields_[node.id];
    if (std::exchange(turns_shape_, false)) {
      return field.last_shape = (field.last_shape + 1) % range.size();
    }
    return field.last_shape =
               field.is_named ? range.clamp(choose_value(node, range)) : random_.in(range);
  }

  Int choose_size(const Node& node, Range range) {
    const size_t setbacks = walk_.setbacks();
    const Int slack = random_.in({0, setbacks});
    Size::Rule rule = style_.size.rule;
    const bool gives_up = setbacks >= patience && random_.one_in(rule == Size::Rule::max ? 2 : 8);
    if (gives_up) rule = Size::Rule::any;
    fields_[node.id].has_given_up_size = gives_up;
    // With the most rounds, each would get only the smallest share of a capped sum.
    if (node.divides_cap && rule != Size::Rule::min) {
      const Range rounds{range.clamp(1), range.high};
      if (style_.is_tidy) return rounds.low + slack;
      const auto full = has_worst_case(style_) ? rounds_of_full_size(node, model_) : std::nullopt;
      if (full) return *full + slack;
      if (rule != Size::Rule::within) return rounds.low + random_.of_any_length(rounds.size() - 1);
    }
    if (rule == Size::Rule::min) return range.low + slack;
    if (rule == Size::Rule::max) {
      const Range top = walk_.look_ahead(node).contested(range);
      if (style_.is_tidy || top.size() == 1) return range.high - slack;
      return top.low + random_.of_any_length(top.size() - 1);
    }
    if (rule == Size::Rule::within) {
      const Range wanted = style_.size.range;
      return random_.in({range.clamp(wanted.low), range.clamp(wanted.high)}) + slack;
    }
    const size_t kind = random_.below(4);
    if (kind == 0) return range.high - random_.of_any_length(range.size() / 10);
    return kind == 1 ? random_.in(range) : range.low + random_.of_any_length(range.size() - 1);
  }

  Int choose_value(const Node& node, Range range) {
    Field& field = fields_[node.id];
    const State& state = walk_.state();
    const auto place =
        static_cast<size_t>(node.repeat ? state.variables[*node.repeat].value - 1 : 0);
    const auto count = static_cast<size_t>(node.repeat ? state.rounds[*node.repeat] : 1);
    const size_t setbacks = walk_.setbacks();
    if (setbacks >= patience) {
      const Shape shape = random_.one_in(2) ? Shape::uniform : Shape::mixed;
      return ValueStream(shape, random_, recent_).next(range, place, count);
    }
    if (place == 0 || !field.stream) {
      // The shapes after `large` need several values, so a lone value is drawn as `mixed` instead.
      const bool is_mixed =
          !node.repeat && (field.values == Shape::any || field.values > Shape::large);
      field.stream.emplace(is_mixed ? Shape::mixed : field.values, random_, recent_);
      if (must_differ(node, model_)) field.stream->keep_distinct();
    }
    const Int value = field.stream->next(range, place, count);
    const Int slack = random_.in({0, setbacks});
    return value == range.high ? value - slack : value + slack;
  }

  const Style& style_;
  Random random_;
  RecentValues recent_;
  std::vector<Field> fields_;
  std::vector<Int> plan_;
  bool turns_shape_ = false;

  /// How many values were drawn and thrown away in all, and how many had been when the walk last
  /// got further than before.
  size_t wasted_ = 0;
  size_t wasted_before_ = 0;
  size_t furthest_ = 0;
  size_t misses_ = 0;
  const Node* rule_ = nullptr;
  std::string why_;
};

}  // namespace

std::string draw(const Schema& schema, std::uint64_t seed, const Style& style) {
  return draw_and_measure(schema, seed, style).text;
}

Drawn draw_and_measure(const Schema& schema, std::uint64_t seed, const Style& style) {
  constexpr int tries = 16;
  for (int turn = 1;; ++turn, seed = seed_for(seed, "again")) {
    Drawn drawn = RandomSource(schema.model(), seed, style).draw();
    if (is_read_alike(schema, drawn.text)) return drawn;
    if (turn < tries) continue;
    throw Error({schema.model().nodes.front().where.file},
                "found no valid input, because some lines fit two shapes of a one_of that set "
                "running values differently",
                "A line is read as the first shape that fits. Make the shapes exclude each other.");
  }
}

}  // namespace judge::gen
