// Reading and drawing are one walk through the schema. It asks a Source for each value, checks it
// and writes it out, so whatever is drawn has passed the very checks that a file must pass. The
// sources are a text (reader.cpp), a seed (draw.cpp), edited choices (choices.cpp) and a counter
// (enumerate.cpp).

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/draw/choices.hpp"
#include "generators/draw/lookahead.hpp"
#include "generators/schema/sequence_rules.hpp"

namespace judge::gen {

class Source;

/// What a failure points at: the last value, or all the text of the node.
enum class Blame { value, node };

class Walk {
 public:
  Walk(const Model& model, Source& source, Choices* record, std::size_t most);

  /// False if the source gave no valid input. Throws TooLarge beyond `most` values.
  bool run();
  std::string take_text() { return std::move(text_); }

  const State& state() const { return state_; }
  /// Lets a source try values out. It must leave the variables of earlier fields as they are.
  std::vector<Variable>& variables() { return state_.variables; }
  Lookahead look_ahead(const Node& node) { return {model_, state_, node}; }
  /// The number of values and rounds so far.
  std::size_t size() const { return size_; }
  /// How many values of the current field came before this one.
  std::size_t place() const { return place_; }
  /// The number of repeats, one_ofs and blocks around the current node.
  std::size_t depth() const { return depth_; }
  /// How many tries have failed at the current node and at the nodes around it.
  std::size_t setbacks() const { return setbacks_; }
  /// The rules of the array, the string or the grid that is under way.
  SequenceRules& sequence() { return sequence_; }
  /// The text that separates the field's next value from what came before.
  std::string_view gap(const Node& field) const;
  /// The current value, as in "a[3]" or "edge 2 of roads".
  std::string label(const Node& node) const;
  /// Tells the source why, and returns false.
  bool reject(const Node& node, Blame blame, const std::string& why);

 private:
  bool visit(const Node& node);
  bool visit_with_retries(const Node& node);
  bool visit_kind(const Node& node);
  bool visit_children(const Node& node);
  bool visit_block(const Node& block);
  bool visit_repeat(const Node& repeat);
  bool check_round(const Node& block, std::string_view text);
  bool visit_one_of(const Node& one_of);
  bool visit_scalar(const Node& field);
  bool visit_sequence(const Node& field);
  bool visit_edges(const Node& field);
  bool visit_parents(const Node& field, const Extent& extent);

  bool check_conditions(const Node& node);
  bool assign(const Node& node, const std::vector<Assignment>& assignments);
  /// Sets a value that a retry must be able to take back.
  void change(Int& kept, Int value);
  bool add_to_caps(const Node& field);
  bool check_cap(std::size_t cap, Blame blame);
  bool check_value(const Node& field, Int value, Range range);

  std::optional<Int> evaluate(const Node& node, const Expression& expression);
  std::optional<Range> evaluate(const Node& node, const Bounds& bounds);
  std::optional<std::size_t> choose_length(const Node& node);
  std::optional<Extent> measure(const Node& field);
  std::optional<Int> next_vertex(const Node& field, Range range);
  void spend(const Node& node, Int values);
  Span* open_span(const Node& node, Range range = {});
  void write(const Node& field, Int value);
  void append_text(const Node& node, std::string_view text);
  bool write_text(const Node& node, std::string_view text);
  bool end_line(const Node& node);

  const Model& model_;
  Source& source_;
  Choices* record_;
  std::size_t most_;

  State state_;
  std::string text_;
  std::size_t size_ = 0;
  std::size_t depth_ = 0;
  std::size_t place_ = 0;
  std::size_t columns_ = 0;
  std::size_t setbacks_ = 0;
  /// Each change to a capped sum or a running value, with what it was before.
  std::vector<std::pair<Int*, Int>> changes_;
  /// For each node that is a distinct repeat, the hashes of its rounds so far.
  std::vector<IntSet> rounds_seen_;
  SequenceRules sequence_;
  EdgeRules edges_;
};

/// Whether a text that a walk has written is also valid when it is read. It can be invalid only if
/// a line fits an earlier shape of a one_of than the one that was drawn, and that shape sets a
/// running value differently.
inline bool is_read_alike(const Schema& schema, std::string_view text) {
  return !schema.model().has_updates_in_shapes() || schema.accepts(text);
}

class Source {
 public:
  explicit Source(const Model& model, Choices* record = nullptr, std::size_t most = most_values)
      : model_(model), walk_(model, *this, record, most) {}
  Source(const Source&) = delete;
  virtual ~Source() = default;

  Walk& walk() { return walk_; }

  /// Chooses a single value, a length, a number of rounds or the shape of a one_of. The walk calls
  /// this once for every node except lines and blocks, with a range that is not empty. An empty
  /// result fails the walk.
  virtual std::optional<Int> choose(const Node& node, Range range) = 0;
  /// Comes before the values of an array, a string, a grid, a tree or a graph.
  virtual void start(const Node& /*node*/, const Extent& /*extent*/) {}
  /// The value at Walk::place().
  virtual std::optional<Int> next(const Node& node, Range range) = 0;

  /// enter_block() comes before a block. leave() comes after a block, after the rounds of a repeat,
  /// and after the block of a one_of.
  virtual void enter_block() {}
  virtual void leave() {}
  virtual bool end_line(const Node& /*node*/) { return true; }
  /// Comes before a text that the schema gives under `after` or `until`.
  virtual bool pass_text(const Node& /*node*/, std::string_view /*text*/) { return true; }
  /// Whether a repeat is over, where only the text tells how many rounds it has.
  virtual bool has_ended(const Node& /*repeat*/) const { return false; }

  virtual void reject(const Node& /*node*/, Blame /*blame*/, const std::string& /*why*/) {}
  virtual std::size_t position() const { return 0; }
  /// Whether to try a line, a field, a one_of or a block again, from an earlier position().
  virtual bool retry(const Node& /*node*/, std::size_t /*failures*/, std::size_t /*position*/) {
    return false;
  }

 protected:
  const Model& model_;
  Walk walk_;
};

}  // namespace judge::gen
