#include "generators/draw/choices.hpp"

#include "generators/draw/walk.hpp"

namespace judge::gen {
namespace {

/// Gives a walk the values of edited choices. It matches spans to nodes by their depth, so it skips
/// the spans of a round that is no longer there.
class Replay : public Source {
 public:
  Replay(const Model& model, const Choices& choices, Choices& record)
      : Source(model, &record), choices_(choices) {}

  std::optional<Int> choose(const Node& node, Range range) override {
    const Span* span = take();
    if (node.kind == Kind::one_of) return range.clamp(value_at(span, 0, range));
    if (node.kind != Kind::scalar && range.low == range.high) return range.low;
    Int wanted = value_at(span, 0, range);
    if (node.kind == Kind::repeat) {
      wanted = span == nullptr ? 0 : rounds_ahead();
    } else if (node.kind != Kind::scalar) {
      wanted = span == nullptr ? 0 : span->values.size();
    }
    Lookahead ahead = walk_.look_ahead(node);
    return ahead.nearest(ahead.promising(range), wanted);
  }

  void start(const Node& /*node*/, const Extent& extent) override {
    columns_ = extent.width;
    free_rank_ = 0;
  }

  std::optional<Int> next(const Node& node, Range range) override {
    size_t place = walk_.place();
    if (node.kind == Kind::grid && current_ != nullptr) {
      const size_t column = place % columns_;
      place = column < current_->columns ? place / columns_ * current_->columns + column
                                         : current_->values.size();
    }
    Int value = range.clamp(value_at(current_, place, range));
    if (node.has_element_rules()) return walk_.sequence().nearest(value);
    while (node.is_distinct && !walk_.sequence().allows(value)) value = range.at_rank(free_rank_++);
    return value;
  }

  void enter_block() override { take(); }

  void leave() override {
    while (next_ < choices_.size() && choices_[next_].depth > walk_.depth()) ++next_;
  }

 private:
  static Int value_at(const Span* span, size_t place, Range range) {
    return span != nullptr && place < span->values.size() ? span->values[place] : range.simplest();
  }

  const Span* take() {
    const bool has_span = next_ < choices_.size() && choices_[next_].depth == walk_.depth();
    return current_ = has_span ? &choices_[next_++] : nullptr;
  }

  Int rounds_ahead() const {
    Int rounds = 0;
    for (size_t i = next_; i < choices_.size() && choices_[i].depth > walk_.depth(); ++i) {
      if (choices_[i].depth == walk_.depth() + 1) ++rounds;
    }
    return rounds;
  }

  const Choices& choices_;
  const Span* current_ = nullptr;
  size_t next_ = 0;
  size_t columns_ = 0;
  Int free_rank_ = 0;
};

}  // namespace

std::optional<Input> redraw(const Schema& schema, const Choices& choices) {
  Input input;
  Replay replay(schema.model(), choices, input.choices);
  try {
    if (!replay.walk().run()) return {};
  } catch (const TooLarge&) {
    return {};
  }
  input.text = replay.walk().take_text();
  if (!is_read_alike(schema, input.text)) return {};
  return input;
}

bool is_vertex(const Node& node, size_t place) {
  return node.has_edges() && place % node.values_per_edge() < 2;
}

Range range_at(const Node& node, const Span& span, size_t place) {
  return is_vertex(node, place) ? span.vertices : span.range;
}

std::vector<Int> ranks(const Model& model, const Choices& choices) {
  std::vector<Int> all;
  for (const Span& span : choices) {
    const Node& node = model.nodes[span.node];
    // A round, or a value in a list of free length, counts as a choice even where no field holds
    // the length.
    if (node.kind == Kind::block) all.push_back(0);
    if (!node.length.is_fixed) all.push_back(span.values.size());
    for (size_t place = 0; place < span.values.size(); ++place) {
      all.push_back(range_at(node, span, place).rank(span.values[place]));
    }
  }
  return all;
}

bool is_simpler(const std::vector<Int>& left, const std::vector<Int>& right) {
  return left.size() != right.size() ? left.size() < right.size() : left < right;
}

}  // namespace judge::gen
