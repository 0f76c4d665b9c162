// A graph is drawn as a tree of the wanted shape, or a part of one, to which random edges are
// added.

#include <numeric>

#include "generators/draw/shapes.hpp"
#include "generators/draw/worst_case/worst_case.hpp"

namespace judge::gen {
namespace {

using Vertex = std::uint32_t;
using VertexPair = std::pair<Vertex, Vertex>;

/// A vertex's parent is a lower vertex. The root is 0.
size_t parent_in(Shape shape, size_t child, size_t vertices, Random& random) {
  const size_t spine = (vertices + 1) / 2;
  switch (shape) {
    case Shape::uniform:
      // Aldous's construction: with shuffled labels, every labelled tree is as likely as any other.
      return std::min(child - 1, random.below(vertices));
    case Shape::path:
      return child - 1;
    case Shape::star:
      return 0;
    case Shape::caterpillar:
      return child < spine ? child - 1 : child - spine;
    case Shape::binary:
      return (child - 1) / 2;
    case Shape::broom:
      return std::min(child, spine) - 1;
    case Shape::deep:
      return child - 1 - random.below(std::min<size_t>(child, 4));
    default:
      return random.below(child);
  }
}

/// Adds edges until there are `count`. Those of an acyclic graph lead to the higher vertex.
void add_random_edges(std::vector<VertexPair>& edges, size_t count, size_t vertices,
                      const GraphRules& rules, Random& random) {
  if (edges.size() == count) return;
  const bool is_ordered = rules.is_directed && !rules.is_acyclic;
  IntSet taken;
  const auto try_to_add = [&](Vertex from, Vertex to) {
    if (!is_ordered && from > to) std::swap(from, to);
    if (from == to && !rules.has_loops) return;
    if (rules.has_parallel_edges || taken.insert(Int{from} << 32 | to))
      edges.emplace_back(from, to);
  };
  if (!rules.has_parallel_edges) {
    taken.reset(count);
    for (const auto& [from, to] : std::exchange(edges, {})) try_to_add(from, to);
  }
  if (!rules.has_parallel_edges && vertices * vertices <= 4 * count) {
    std::vector<VertexPair> all;
    for (Vertex from = 0; from < vertices; ++from) {
      for (Vertex to = is_ordered ? 0 : from; to < vertices; ++to) all.emplace_back(from, to);
    }
    random.shuffle(all);
    for (size_t i = 0; edges.size() < count; ++i) try_to_add(all[i].first, all[i].second);
  }
  while (edges.size() < count) {
    if (rules.has_parallel_edges && !edges.empty() && random.one_in(32)) {
      edges.push_back(random.pick(edges));
      continue;
    }
    const auto from = static_cast<Vertex>(random.below(vertices));
    const bool is_loop = rules.has_loops && random.one_in(32);
    try_to_add(from, is_loop ? from : static_cast<Vertex>(random.below(vertices)));
  }
}

}  // namespace

std::vector<Int> draw_edges(const Node& field, const Extent& extent, Shape shape, bool is_tidy,
                            ValueStream& weights, Random& random) {
  const GraphRules& rules = field.graph;
  const size_t vertices = extent.length;
  const size_t count = extent.width;
  if (count == 0) return {};
  if (is_worst_case(shape)) return worst_case_edges(field, extent, shape, weights, random);
  // A shape that was asked for is rooted at the first vertex, so that a path is as deep as
  // possible.
  const bool keeps_root = shape > Shape::uniform || (shape != Shape::uniform && random.one_in(2));
  if (shape < Shape::uniform) {
    using enum Shape;
    shape = random.pick(std::array{uniform, uniform, uniform, uniform, shallow, shallow, deep, deep,
                                   path, star, caterpillar, binary, broom});
  }

  std::vector<VertexPair> edges;
  if (rules.is_connected || shape != Shape::uniform) {
    const size_t in_tree = std::min(vertices, count + 1);
    for (Vertex child = 1; child < in_tree; ++child) {
      edges.emplace_back(parent_in(shape, child, in_tree, random), child);
    }
  }
  std::vector<Int> values;
  if (rules.as_parents) {
    for (const VertexPair& edge : edges) values.push_back(rules.first_vertex + edge.first);
    return values;
  }
  add_random_edges(edges, count, vertices, rules, random);

  std::vector<Vertex> labels(vertices);
  std::iota(labels.begin(), labels.end(), static_cast<Vertex>(rules.first_vertex));
  if (!is_tidy) {
    random.shuffle(labels, keeps_root ? 1 : 0);
    random.shuffle(edges);
  }
  values.reserve(count * field.values_per_edge());
  for (size_t place = 0; place < count; ++place) {
    auto [from, to] = edges[place];
    const bool may_turn = !rules.is_directed && !is_tidy;
    if (may_turn && random.one_in(2)) std::swap(from, to);
    values.push_back(labels[from]);
    values.push_back(labels[to]);
    if (rules.is_weighted) values.push_back(weights.next(extent.values, place, count));
  }
  return values;
}

}  // namespace judge::gen
