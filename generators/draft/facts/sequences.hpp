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
  /// Whether the second value is never below the first, the fourth never below the third, and so
  /// on.
  bool is_intervals = true;
  /// Whether each is a permutation of the numbers from 0, and from 1.
  bool is_permutation[2] = {true, true};
  /// Whether each names, for every vertex but the first, a lower one as its parent.
  bool is_parents[2] = {true, true};
  std::size_t support = 0;
  /// How many pairs of values there were that could have been equal.
  Int pairs = 0;
  Int greatest_sum = -unbounded;
};

/// What holds for every one of some lists of edges.
struct GraphFacts {
  /// Returns the number of vertices that the edges join if those are connected, or else 0.
  std::size_t add(std::span<const Int> from, std::span<const Int> to);

  bool has_loops = false;
  bool has_parallel_edges = false;
  bool has_parallel_arcs = false;
  bool has_directed_cycles = false;
  std::size_t support = 0;
};

bool is_symmetric(std::span<const Int> cells, std::size_t rows);

}  // namespace judge::gen::drafting
