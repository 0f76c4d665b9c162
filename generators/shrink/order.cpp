// The passes that put values, rounds, edges and vertices in a simpler order.

#include <array>

#include "generators/shrink/search.hpp"

namespace judge::gen {
namespace {

/// With `turn`, each undirected edge also starts at its lower end.
void sort_edges(const Node& node, Span& span, bool turn) {
  const size_t each = node.values_per_edge();
  std::vector<std::array<Int, 3>> edges(span.values.size() / each);
  for (size_t place = 0; place < span.values.size(); ++place) {
    edges[place / each][place % each] = span.values[place];
  }
  for (auto& edge : edges) {
    if (turn && !node.graph.is_directed && edge[0] > edge[1]) std::swap(edge[0], edge[1]);
  }
  std::ranges::sort(edges);
  for (size_t place = 0; place < span.values.size(); ++place) {
    span.values[place] = edges[place / each][place % each];
  }
}

void sort_span(Search& search, size_t index) {
  const Node& node = search.node_at(index);
  search.adopt_first(3, [&](size_t way, Choices& choices) {
    Span& span = choices[index];
    std::vector<Int>& values = span.values;
    if (!node.has_edges() || node.graph.as_parents) {
      if (way == 0) {
        std::ranges::sort(values, {}, [&](Int value) { return span.range.rank(value); });
      } else if (way == 1) {
        std::ranges::sort(values);
      } else {
        std::ranges::reverse(values);
      }
    } else if (way > 0) {
      sort_edges(node, span, way == 1);
    } else {
      // Try the simplest tree, which is a star around the first vertex.
      for (size_t place = 0; place < values.size(); place += node.values_per_edge()) {
        values[place] = span.vertices.low;
        values[place + 1] = span.vertices.low + place / node.values_per_edge() + 1;
      }
    }
    return true;
  });
}

void swap_rounds(Search& search, size_t index) {
  const size_t rounds = parts_of(search.best(), index).size();
  search.adopt_each(std::max<size_t>(rounds, 1) - 1, [&](size_t round, Choices& choices) {
    const std::vector<size_t> starts = parts_of(choices, index);
    if (round + 1 >= starts.size()) return false;
    std::rotate(iterator_at(choices, starts[round]), iterator_at(choices, starts[round + 1]),
                iterator_at(choices, end_of(choices, starts[round + 1])));
    return true;
  });
}

/// Swaps two labels in the edges, and with `everywhere` also in the values and lists of the
/// same block that seem to be about those vertices.
void swap_labels(const Model& model, Choices& choices, size_t index, Int one, Int other,
                 bool everywhere) {
  const Range vertices = choices[index].vertices;
  size_t start = index;
  while (everywhere && choices[start - 1].depth >= choices[index].depth) --start;
  for (size_t i = start; i < choices.size() && choices[i].depth >= choices[index].depth; ++i) {
    if (i != index && !everywhere) break;
    const Node& node = model.nodes[choices[i].node];
    std::vector<Int>& values = choices[i].values;
    const bool names_vertices = !node.is_size && node.is_field() && choices[i].range == vertices;
    for (size_t place = 0; place < values.size(); ++place) {
      Int& value = values[place];
      if ((i == index ? is_vertex(node, place) : names_vertices) &&
          (value == one || value == other)) {
        value = one + other - value;
      }
    }
    if ((node.kind == Kind::array || node.kind == Kind::string) &&
        values.size() == vertices.size()) {
      std::swap(values[static_cast<size_t>(one - vertices.low)],
                values[static_cast<size_t>(other - vertices.low)]);
    }
  }
  sort_edges(model.nodes[choices[index].node], choices[index], true);
}

}  // namespace

void sort_parts(Search& search) {
  for (size_t index = 0; index < search.best().size() && !search.is_spent(); ++index) {
    if (search.node_at(index).kind == Kind::repeat) {
      swap_rounds(search, index);
    } else if (search.best()[index].values.size() > 1) {
      sort_span(search, index);
    }
  }
}

void relabel_vertices(Search& search) {
  constexpr size_t window = 8;
  for (size_t index = 0; index < search.best().size() && !search.is_spent(); ++index) {
    const Node& node = search.node_at(index);
    if (!node.has_edges() || node.graph.as_parents) continue;
    const Range vertices = search.best()[index].vertices;
    const size_t edits = static_cast<size_t>(vertices.size()) * window * 2;
    search.adopt_each(edits, [&](size_t edit, Choices& choices) {
      const Int one = vertices.low + edit / 2 / window;
      const Int other = one + 1 + edit / 2 % window;
      if (index >= choices.size() || choices[index].node != node.id ||
          !choices[index].vertices.contains(other)) {
        return false;
      }
      swap_labels(search.model(), choices, index, one, other, edit % 2 == 0);
      return true;
    });
  }
}

}  // namespace judge::gen
