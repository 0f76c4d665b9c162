#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "generators/schema/expression.hpp"

namespace judge::gen {

enum class Kind {
  // Fields. A permutation is a distinct array.
  scalar,
  array,
  string,
  grid,
  tree,
  graph,
  // What holds them.
  line,
  block,
  repeat,
  one_of,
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

/// A condition that a later part of the input needs. Draws look ahead at these.
struct Guard {
  Expression holds;
  /// Whether it can be taken to hold on one side of some value, so that bisection finds that.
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
  /// A tree as one line: the parent of each vertex but the first, always a lower vertex.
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

  /// Of a number, an element, a cell or an edge's weight.
  Bounds values;
  Notation notation = Notation::number;
  int decimals = 0;
  /// The characters or words, simplest first. The last `once` of them occur exactly once.
  std::vector<std::string> symbols;
  std::size_t once = 0;

  /// The elements, characters, rows, vertices or rounds.
  Bounds length = Bounds::exactly({1});
  /// A grid's columns, or a graph's edges.
  Expression width{1};
  Order order = Order::any;
  bool is_distinct = false;
  bool is_permutation = false;
  GraphRules graph;
  /// What expressions call the number of a repeat's round.
  std::string index_name;
  bool ends_line = false;
  bool is_indexed = false;

  /// Checked when the node ends.
  std::vector<Condition> conditions;
  /// Places in Model::caps: those over a repeat's rounds, or those whose term a field completes.
  std::vector<std::size_t> caps;

  // The rest is filled in by analyse().
  std::vector<Guard> guards;
  /// Decides how long the input is.
  bool is_size = false;
  /// Is the number of rounds of a repeat with a cap on a sum.
  bool divides_cap = false;
  /// The innermost repeat around it.
  std::optional<std::size_t> repeat;
  /// The most that an array's elements may add up to.
  std::optional<Expression> max_sum;

  bool is_field() const { return kind <= Kind::graph; }
  bool has_edges() const { return kind == Kind::tree || kind == Kind::graph; }
  /// A string that is followed on its line needs a character, or a reader could not find it.
  Int least_length() const {
    return kind == Kind::tree || (kind == Kind::string && !ends_line) ? 1 : 0;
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
  /// In the order of the input, each before what it holds. The first is the block of everything.
  std::vector<Node> nodes;
  std::vector<Cap> caps;
  /// For each node, a range that holds its Variable::value in every input.
  std::vector<Range> ranges;

  /// The innermost block that is or holds the node.
  std::size_t block_of(std::size_t id) const;
  bool is_inside(std::size_t id, std::size_t ancestor) const;
  /// A range that holds the bounds in every input.
  Range widest(const Bounds& bounds) const;
};

/// Works out what follows from the bounds. Fails on those that plainly cannot be met, and on an
/// input that is far too long. After narrowing, a part that may be absent may be impossible.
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
