#include "generators/draft/facts/sequences.hpp"

#include <numeric>

namespace judge::gen::drafting {
namespace {

bool holds_repeat(std::span<const Int> values) {
  IntSet seen;
  seen.reset(values.size());
  return !std::ranges::all_of(values, [&](Int value) { return seen.insert(value); });
}

using Arc = std::pair<std::uint32_t, std::uint32_t>;

bool is_connected(const std::vector<Arc>& arcs, size_t vertices) {
  std::vector<std::uint32_t> leaders(vertices);
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](std::uint32_t vertex) {
    while (leaders[vertex] != vertex) vertex = leaders[vertex] = leaders[leaders[vertex]];
    return vertex;
  };
  size_t parts = vertices;
  for (const auto& [from, to] : arcs) {
    const std::uint32_t first = leader_of(from);
    const std::uint32_t second = leader_of(to);
    if (first != second) --parts;
    leaders[first] = second;
  }
  return parts == 1;
}

bool has_directed_cycle(std::vector<Arc> arcs, size_t vertices) {
  std::ranges::sort(arcs);
  std::vector<std::uint32_t> entering(vertices);
  for (const Arc& arc : arcs) ++entering[arc.second];
  std::vector<std::uint32_t> order;
  for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
    if (entering[vertex] == 0) order.push_back(vertex);
  }
  for (size_t done = 0; done < order.size(); ++done) {
    const std::uint32_t from = order[done];
    for (auto arc = std::ranges::lower_bound(arcs, Arc{from, 0});
         arc != arcs.end() && arc->first == from; ++arc) {
      if (--entering[arc->second] == 0) order.push_back(arc->second);
    }
  }
  return order.size() < vertices;
}

bool holds_parallels(const std::vector<Arc>& arcs, bool is_directed) {
  std::vector<Int> keys;
  keys.reserve(arcs.size());
  for (auto [from, to] : arcs) {
    if (!is_directed && from > to) std::swap(from, to);
    keys.push_back(Int{from} << 32 | to);
  }
  return holds_repeat(keys);
}

}  // namespace

size_t support_from(size_t values) {
  if (values < 3) return 0;
  return values < 20 ? 1 : 3;
}

void SequenceFacts::add(std::span<const Int> values) {
  Int sum = 0;
  size_t steps = 0;
  bool has_uneven_steps = false;
  for (size_t place = 0; place < values.size(); ++place) {
    const Int value = values[place];
    sum += value;
    for (const int first : {0, 1}) {
      if (value < first || value >= first + values.size()) is_permutation[first] = false;
      if (value < first || value > first + place) is_parents[first] = false;
    }
    if (place == 0) continue;
    const Int before = values[place - 1];
    (value == before ? has_equal_neighbours : value > before ? rises : falls) = true;
    if (value != before) ++steps;
    if (value - before != values[1] - values[0]) has_uneven_steps = true;
    if (place % 2 == 1 && value < before) is_intervals = false;
  }
  has_repeats = has_repeats || has_equal_neighbours || holds_repeat(values);
  if (has_repeats) is_permutation[0] = is_permutation[1] = false;
  support += support_from(steps + 1);
  // People often type a short list in order, or a long one such as 1 2 3 and so on.
  constexpr size_t values_per_support = 6;
  order_support += has_uneven_steps && steps >= 2 ? 1 + (steps + 1) / values_per_support
                                                  : support_from(steps + 1);
  pairs += Int{values.size()} * (Int{values.size()} - 1) / 2;
  greatest_sum = std::max(greatest_sum, sum);
}

GraphFacts::Touched GraphFacts::add(std::span<const Int> from, std::span<const Int> to) {
  if (from.empty()) return {};
  // A few edges may have large labels, so each vertex is numbered by its rank among them.
  std::vector<std::uint32_t> labels;
  for (const std::span<const Int> ends : {from, to}) {
    for (const Int label : ends) labels.push_back(static_cast<std::uint32_t>(label));
  }
  std::ranges::sort(labels);
  labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
  const size_t vertices = labels.size();
  const auto number_of = [&](Int label) {
    const auto place = std::ranges::lower_bound(labels, static_cast<std::uint32_t>(label));
    return static_cast<std::uint32_t>(place - labels.begin());
  };
  std::vector<Arc> arcs;
  for (size_t edge = 0; edge < from.size(); ++edge) {
    arcs.emplace_back(number_of(from[edge]), number_of(to[edge]));
    has_loops = has_loops || from[edge] == to[edge];
  }
  has_parallel_edges = has_parallel_edges || holds_parallels(arcs, false);
  has_parallel_arcs = has_parallel_arcs || (has_parallel_edges && holds_parallels(arcs, true));
  has_directed_cycles = has_directed_cycles || has_directed_cycle(arcs, vertices);
  support += support_from(arcs.size());
  return {vertices, is_connected(arcs, vertices)};
}

bool is_symmetric(std::span<const Int> cells, size_t rows) {
  if (cells.size() != rows * rows) return false;
  for (size_t row = 0; row < rows; ++row) {
    for (size_t column = 0; column < row; ++column) {
      if (cells[row * rows + column] != cells[column * rows + row]) return false;
    }
  }
  return true;
}

}  // namespace judge::gen::drafting
