#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "generators/schema/expression.hpp"
#include "generators/schema/schema.hpp"

namespace judge::gen {

class Pattern;

enum class Kind {
  // Fields. A permutation is a distinct array.
  scalar,
  array,
  string,
  grid,
  tree,
  graph,
  // Nodes that hold fields.
  line,
  block,
  repeat,
  one_of,
  // A value that the rounds of a repeat change. It has no text, and no node holds it as a child.
  running,
};

enum class Notation { number, character, word };
enum class Order { any, ascending, descending };

struct Bounds {
  Expression low;
  Expression high;
  /// One expression was written, not a range.
  bool is_fixed = true;

  static Bounds exactly(const Expression& value) { return {value, value}; }
};

struct Condition {
  Expression holds;
  Location where;
};

/// A condition that holds at each place of an array, a string or a grid, wherever the elements that
/// it mentions exist.
struct ElementCondition {
  /// An index at some distance from that place. The element exists if it is from 1 to `last`.
  struct Neighbour {
    Expression index;
    Expression last;
  };

  Expression holds;
  std::vector<Neighbour> neighbours;
  /// How far beyond the place the last element that it mentions lies. The condition is checked when
  /// that element is reached. In a grid, these are the distances in rows and in columns.
  Int ahead = 0;
  Int columns_ahead = 0;
  std::vector<Expression> one_sided_parts;
};

/// How often some values of an array, a string or a grid occur.
struct Quota {
  /// The characters that count together. With none, it is about each possible value by itself.
  std::string characters;
  Expression least;
  std::optional<Expression> most;
  /// Whether it bounds the number of different values instead. It is then the field's only quota.
  bool counts_different_values = false;
};

/// Gives a running value its first or its next value.
struct Assignment {
  std::size_t running = 0;
  Expression value;
};

/// A condition that a later part of the input needs. Draws look ahead at these.
struct Guard {
  Expression holds;
  /// Whether bisection can find the values for which it holds.
  bool is_monotone = false;
};

/// What a tree or a graph promises.
struct GraphRules {
  Int first_vertex = 1;
  bool is_weighted = false;
  bool is_directed = false;
  bool is_connected = false;
  bool is_acyclic = false;
  bool has_loops = true;
  bool has_parallel_edges = true;
  /// The tree is written as one line, with the parent of each vertex except the first. A parent is
  /// always a lower vertex.
  bool as_parents = false;
};

/// A field, or something that holds fields.
struct Node {
  Kind kind = Kind::block;
  std::string name;
  Location where;
  /// Places in Model::nodes.
  std::size_t id = 0;
  std::size_t parent = 0;
  /// A repeat has one block, and a one_of has a block for each shape.
  std::vector<std::size_t> children;

  /// The bounds of a number, an element, a cell or an edge's weight.
  Bounds values;
  Notation notation = Notation::number;
  int decimals = 0;
  /// An integer is padded with zeros to this many digits.
  std::size_t digits = 0;
  /// The characters or words, simplest first. The last `once` of them occur exactly once.
  std::vector<std::string> symbols;
  std::size_t once = 0;

  /// The number of elements, characters, rows, vertices or rounds.
  Bounds length = Bounds::exactly({1});
  /// The number of a grid's columns, or of a graph's edges.
  Expression width{1};
  Order order = Order::any;
  bool is_distinct = false;
  /// The fields by which the rounds of a distinct repeat are compared. If it is empty, all fields
  /// are compared.
  std::vector<std::size_t> distinct_fields;
  bool is_permutation = false;
  /// A string of brackets. Among its symbols, each opening one is followed by its closing one.
  bool is_balanced = false;
  std::shared_ptr<const Pattern> pattern;
  /// Set for a pattern that the schema gives no length. Its length is then drawn like a value, and
  /// a recipe's `size` does not apply to it.
  bool has_free_length = false;
  bool is_symmetric = false;
  /// The value of every cell on a grid's main diagonal. It need not lie within `values`.
  std::optional<Int> diagonal;
  /// The value of every cell in a grid's first and last rows and columns.
  std::optional<Int> border;
  /// No two of them are about the same value.
  std::vector<Quota> quotas;
  std::vector<ElementCondition> each;
  GraphRules graph;
  /// What expressions call the number of a repeat's round, the place of an element, or the row of a
  /// cell.
  std::string index_name;
  /// It is empty except in a grid.
  std::string column_name;
  bool is_indexed = false;

  /// The text that comes before the field, in place of the usual space.
  std::optional<std::string> after;
  /// The text between two of its values, or between the strings of a repeat on one line.
  std::string separator = " ";
  /// The line that ends a repeat, or the word that ends an array.
  std::optional<std::string> until;
  /// Whether a condition on the first line of a round keeps it from being the `until` line.
  bool has_until_condition = false;
  /// Whether a round can hold the numbers of that line with more zeros, as 0.0 or 00.
  bool has_spare_zeros = false;
  /// Set for a repeat without line breaks, which is how several strings on one line are modelled.
  bool is_on_one_line = false;
  bool ends_line = false;
  /// Besides white space, the characters at which a value's text ends.
  std::string stops;
  /// The fixed width of a number or a word whose end no character marks. It is 0 otherwise.
  std::size_t token_width = 0;
  /// No character tells the end of this string, but its length is known.
  bool ends_by_length = false;
  /// This string has text of the schema's on both sides, so it can be found even if it is empty.
  bool is_enclosed = false;
  /// The characters that end a list. Only a list whose count is a range, and which does not end its
  /// line, needs them.
  std::string list_ends;

  /// Checked when the node ends.
  std::vector<Condition> conditions;
  /// The assignments that are made before a repeat's first round.
  std::vector<Assignment> starts;
  /// The assignments that are made after the conditions have been checked. Each sees the values
  /// from before any of them.
  std::vector<Assignment> updates;
  /// Places in Model::caps. A repeat lists the caps over its rounds, and a field lists those in
  /// whose term it is the last field.
  std::vector<std::size_t> caps;

  // The rest is filled in by analyse().
  std::vector<Guard> guards;
  /// Whether it decides how long the input is.
  bool is_size = false;
  /// Whether it gives the number of rounds of a repeat with a cap on a sum.
  bool divides_cap = false;
  /// Whether it is a running value or has bounds that depend on one. Its range is then not known.
  bool follows_running = false;
  /// The assignment by which this number changes a running value that also bounds it, as with a
  /// time that must rise. It is set only if every change to that value is of this kind, since
  /// another could give the room back.
  std::optional<Assignment> uses_up;
  /// The innermost repeat around it.
  std::optional<std::size_t> repeat;
  /// The most that an array's elements may add up to.
  std::optional<Expression> max_sum;

  bool is_field() const { return kind <= Kind::graph; }
  bool has_edges() const { return kind == Kind::tree || kind == Kind::graph; }
  /// A string that is followed on its line needs a character, or a reader could not find it.
  Int least_length() const {
    return kind == Kind::tree || (kind == Kind::string && !ends_line && !is_enclosed) ? 1 : 0;
  }
  /// Whether a rule other than order and distinctness limits which value can come next.
  bool has_element_rules() const {
    return is_balanced || pattern || is_symmetric || diagonal || border || !quotas.empty() ||
           !each.empty();
  }
  bool counts_different_values() const {
    return !quotas.empty() && quotas.front().counts_different_values;
  }
  /// Whether `values` applies.
  bool has_values() const { return has_edges() ? graph.is_weighted : is_field(); }
  /// An edge is two vertices and perhaps a weight.
  std::size_t values_per_edge() const { return graph.is_weighted ? 3 : 2; }
};

/// A limit on the sum of a term over all rounds of a repeat.
struct Cap {
  Expression term;
  Expression limit;
  Location where;
  std::size_t repeat = 0;
  /// The term's last field.
  std::size_t field = 0;

  // The rest is filled in by analyse().
  std::vector<std::size_t> fields;
  bool never_falls = false;
  /// What each round adds at least.
  Int least = 0;
};

/// A parsed schema.
struct Model {
  /// The nodes in the order of the input, each before those that it holds. The first is the block
  /// that holds all others.
  std::vector<Node> nodes;
  std::vector<Cap> caps;
  /// For each node, a range that holds its Variable::value in every input.
  std::vector<Range> ranges;
  Constants constants;

  /// The innermost block that is or holds the node.
  std::size_t block_of(std::size_t id) const;
  bool is_inside(std::size_t id, std::size_t ancestor) const;
  /// Returns the node itself, unless it is one of several strings on a line. Then it returns their
  /// repeat.
  const Node& whole_of(const Node& node) const;
  /// Whether any shape of a one_of sets a running value.
  bool has_updates_in_shapes() const;
  /// A range that holds the bounds in every input.
  Range widest(const Bounds& bounds) const;
};

/// Works out what follows from the bounds. Throws if they plainly cannot be met, or if the input
/// would be far too long. With `is_narrowed`, an impossible part is allowed as long as an input can
/// do without it.
void analyse(Model& model, bool is_narrowed);

/// The most edges on that many vertices, where parallel edges are ruled out.
Expression most_edges(const GraphRules& rules, const Expression& vertices);

/// An input of more than most_values, or of too long a text, was asked for.
class TooLarge : public Error {
 public:
  using Error::Error;
  TooLarge(const Node& node, Int values);
};

}  // namespace judge::gen
