// A worst-case graph has a core of the wanted shape, and a tail that takes the vertices and edges
// that the core has no use for. The tail hangs from the core's last vertex. So it offers no short
// cut, and a search goes through it again whenever it finds a better way to that vertex. Until the
// labels are shuffled, every edge of the core leads to a higher vertex, so the core has no directed
// cycle.

#include <numeric>

#include "generators/draw/worst_case/worst_case.hpp"

namespace judge::gen {
namespace {

struct WeightedEdge {
  size_t from = 0;
  size_t to = 0;
  Int weight = 0;
};

class GraphPlanner {
 public:
  GraphPlanner(const Node& field, const Extent& extent, Shape shape, ValueStream& weights,
               Random& random)
      : field_(field),
        extent_(extent),
        shape_(shape),
        // A negative weight could close a cycle that leaves no shortest path.
        range_{extent.values.high > 0 ? extent.values.simplest() : extent.values.low,
               extent.values.high},
        weights_(weights),
        random_(random) {}

  std::vector<Int> draw() {
    size_t core = extent_.length;
    if (shape_ == Shape::anti_dijkstra) {
      // The work is the core's size times the tail's, and each spoke needs two weights of its own.
      core = std::min(extent_.length / 2, extent_.width / 4);
      core = static_cast<size_t>(std::clamp<Int>(range_.size() / 2, 1, std::max<size_t>(core, 1)));
    }
    while (core > 1 && !leaves_a_tail(core)) --core;
    edges_.reserve(extent_.width);
    if (shape_ == Shape::anti_dijkstra) {
      add_spokes(core);
    } else {
      add_grid(core);
    }
    add_tail(core - 1);
    return shuffled();
  }

 private:
  /// A long and narrow grid has the most routes that differ in their number of edges. More rows
  /// also defeat the variants of SPFA that reorder the queue, but need heavier weights to work.
  size_t rows(size_t core) const {
    if (shape_ == Shape::grid) {
      size_t side = size_t{1} << bit_length(core) / 2 << 1;
      while (side * side > core) side = (side + core / side) / 2;
      return side;
    }
    const Int spread = range_.high / std::max<Int>(range_.low, 1);
    if (spread >= 1000 && core >= 1000) return 10;
    return std::min<size_t>(spread >= 100 ? 4 : 2, core);
  }

  size_t edges_in(size_t core) const {
    if (shape_ == Shape::anti_dijkstra) return core < 2 ? 0 : 2 * core - 3;
    const size_t height = rows(core);
    const size_t columns = (core + height - 1) / height;
    return 2 * core - height - columns;
  }

  /// Whether the edges that a core of this size leaves over fit among the vertices of the tail.
  bool leaves_a_tail(size_t core) const {
    const GraphRules& rules = field_.graph;
    const Int others = extent_.length - core;
    const Int spare = Int{extent_.width} - edges_in(core);
    if (spare < (rules.is_connected ? others : 0)) return false;
    if (others == 0) return spare == 0;
    const bool has_both_ways = rules.is_directed && !rules.is_acyclic;
    return rules.has_parallel_edges || spare <= others * (others + 1) / (has_both_ways ? 1 : 2);
  }

  /// The vertices are numbered along a path that winds down one column and up the next. In the
  /// shape against SPFA, that path is the shortest route. Each edge between columns saves a few
  /// steps but weighs more, so SPFA finds the worse routes first.
  void add_grid(size_t core) {
    const size_t height = rows(core);
    for (size_t vertex = 1; vertex < core; ++vertex) {
      edges_.push_back({vertex - 1, vertex, range_.low});
      const size_t along = vertex % height;
      if (along == 0 || vertex < height) continue;
      edges_.push_back({vertex - 2 * along - 1, vertex, random_.in(range_)});
    }
  }

  /// The spokes join the source to a hub. The later a spoke is reached, the shorter is its way to
  /// the hub, so each puts the hub in the queue once more.
  void add_spokes(size_t core) {
    const size_t hub = core - 1;
    if (hub > 0) edges_.push_back({0, hub, range_.high});
    for (size_t spoke = 1; spoke < hub; ++spoke) {
      edges_.push_back({0, spoke, range_.low + spoke});
      edges_.push_back({spoke, hub, range_.high - 2 * Int{spoke}});
    }
  }

  void add_tail(size_t root) {
    Node tail = field_;
    tail.graph.first_vertex = root;
    tail.graph.is_weighted = false;
    const Extent extent{{}, extent_.length - root, extent_.width - edges_.size()};
    const std::vector<Int> ends = draw_edges(tail, extent, Shape::star, true, weights_, random_);
    // Heavy weights keep the tail behind the core, for a search that stops at the last vertex.
    const Range heavy{range_.high - range_.size() / 2, range_.high};
    last_ = root + std::min(extent.length - 1, extent.width);
    for (size_t i = 0; i < ends.size(); i += 2) {
      edges_.push_back(
          {static_cast<size_t>(ends[i]), static_cast<size_t>(ends[i + 1]), random_.in(heavy)});
    }
  }

  /// The source stays the first vertex, and one at the far end becomes the last.
  std::vector<Int> shuffled() {
    const GraphRules& rules = field_.graph;
    std::vector<size_t> labels(extent_.length);
    std::iota(labels.begin(), labels.end(), static_cast<size_t>(rules.first_vertex));
    random_.shuffle(labels, 1);
    if (last_ > 0) std::swap(labels[last_], *std::ranges::max_element(labels));
    random_.shuffle(edges_);
    std::vector<Int> values;
    values.reserve(edges_.size() * field_.values_per_edge());
    for (size_t place = 0; place < edges_.size(); ++place) {
      auto [from, to, weight] = edges_[place];
      if (!rules.is_directed && random_.one_in(2)) std::swap(from, to);
      values.insert(values.end(), {labels[from], labels[to]});
      if (!rules.is_weighted) continue;
      values.push_back(shape_ == Shape::grid ? weights_.next(extent_.values, place, edges_.size())
                                             : weight);
    }
    return values;
  }

  const Node& field_;
  const Extent& extent_;
  Shape shape_;
  Range range_;
  ValueStream& weights_;
  Random& random_;
  std::vector<WeightedEdge> edges_;
  /// The last vertex that the source reaches.
  size_t last_ = 0;
};

}  // namespace

std::vector<Int> worst_case_edges(const Node& field, const Extent& extent, Shape shape,
                                  ValueStream& weights, Random& random) {
  return GraphPlanner(field, extent, shape, weights, random).draw();
}

}  // namespace judge::gen
