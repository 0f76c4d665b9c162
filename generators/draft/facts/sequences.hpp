#pragma once

#include <span>
#include <vector>

#include "generators/schema/integer.hpp"

namespace judge::gen::drafting {

/// So much support makes it unlikely that a rule has held by chance. A short list gives 1, and a
/// long one 3.
constexpr std::size_t enough_support = 6;
std::size_t support_from(std::size_t values);

/// What holds for every one of some sequences.
struct SequenceFacts {
  void add(std::span<const Int> values);

  bool rises = false;
  bool falls = false;
  bool has_equal_neighbours = false;
  bool has_repeats = false;
  /// Whether the values, taken two at a time, are pairs whose second is never below the first.
  bool is_intervals = true;
  /// Whether each is a permutation of the numbers from 0, and from 1.
  bool is_permutation[2] = {true, true};
  /// Whether each names, for every vertex but the first, a lower one as its parent.
  bool is_parents[2] = {true, true};
  std::size_t support = 0;
  /// The support for their order. It grows with a list's length, unless its steps are all equal.
  std::size_t order_support = 0;
  /// How many pairs of values there were that could have been equal.
  Int pairs = 0;
  Int greatest_sum = -unbounded;
};

/// What holds for every one of some lists of edges.
struct GraphFacts {
  /// The vertices that one list of edges touches.
  struct Touched {
    std::size_t vertices = 1;
    bool are_connected = true;
  };

  /// Each label must fit in 32 bits.
  Touched add(std::span<const Int> from, std::span<const Int> to);

  bool has_loops = false;
  bool has_parallel_edges = false;
  bool has_parallel_arcs = false;
  bool has_directed_cycles = false;
  std::size_t support = 0;
};

bool is_symmetric(std::span<const Int> cells, std::size_t rows);

}  // namespace judge::gen::drafting
