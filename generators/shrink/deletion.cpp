// The shrinking pass that deletes. It lowers a size, and deletes a run of neighbouring items from
// everything that has that size: elements, rows, columns, rounds, edges or vertices.

#include <numeric>
#include <set>

#include "base/strings.hpp"
#include "generators/shrink/search.hpp"

namespace judge::gen {
namespace {

enum class Manner {
  /// Values that refer to the remaining items are renumbered, and a deleted vertex is merged into a
  /// neighbour.
  relabel,
  /// Other values stay as they are, and a vertex takes its edges with it.
  plain,
  /// What is deleted is added to its neighbour: numbers are summed, and lists are joined.
  merge,
};

struct Run {
  size_t first = 0;
  size_t count = 0;

  size_t end() const { return first + count; }
  bool holds(size_t place) const { return first <= place && place < end(); }
  /// Where a place is once the run is gone. One inside it goes to the place before.
  size_t moved(size_t place) const {
    return place >= end() ? place - count : std::min(place, std::max<size_t>(first, 1) - 1);
  }
};

template <typename Items>
void erase_run(Items& items, Run run) {
  items.erase(iterator_at(items, run.first), iterator_at(items, run.end()));
}

/// Deletes a bracket and its partner, and keeps what they enclose.
void delete_pair(std::vector<Int>& brackets, size_t place) {
  std::vector<size_t> open;
  for (size_t i = 0; i < brackets.size(); ++i) {
    if (brackets[i] % 2 == 0) {
      open.push_back(i);
    } else if (open.empty()) {
      return;
    } else if (i == place || open.back() == place) {
      erase_run(brackets, {i, 1});
      return erase_run(brackets, {open.back(), 1});
    } else {
      open.pop_back();
    }
  }
}

/// What the span at `index` says the size is.
size_t size_at(const Model& model, const Choices& choices, size_t index) {
  const Span& span = choices[index];
  const Node& node = model.nodes[span.node];
  if (node.kind == Kind::repeat) return parts_of(choices, index).size();
  if (node.kind != Kind::scalar) return span.values.size();
  return static_cast<size_t>(std::clamp<Int>(span.values[0], 0, most_values));
}

class Deletion {
 public:
  Deletion(const Model& model, Choices& choices, size_t index, Run run, Manner manner)
      : model_(model),
        choices_(choices),
        index_(index),
        field_(choices[index].node),
        size_(size_at(model, choices, index)),
        run_(run),
        manner_(manner),
        points_at_(model.nodes.size()) {
    for (const Node& node : model.nodes) {
      for (const Expression* bound : {&node.values.low, &node.values.high}) {
        for (const size_t id : bound->fields()) {
          if (!node.is_size && (id == field_ || points_at_[id])) points_at_[node.id] = true;
        }
      }
      // A length that the size only bounds need not go down with it.
      const bool follows = node.length.is_fixed || manner != Manner::plain;
      has_length_.push_back(follows && contains(node.length.high.fields(), field_));
      has_width_.push_back(contains(node.width.fields(), field_));
    }
  }

  void apply() {
    if (model_.nodes[field_].kind == Kind::scalar) {
      choices_[index_].values[0] -= run_.count;
    } else {
      shorten(index_);
    }
    size_t end = index_ + 1;
    while (end < choices_.size() && choices_[end].depth >= choices_[index_].depth) ++end;
    // This goes backwards, because deleting spans moves the later ones.
    for (size_t i = end; i-- > index_ + 1;) {
      const Node& node = model_.nodes[choices_[i].node];
      if (manner_ == Manner::relabel && points_at_[node.id] && !node.is_permutation) relabel(i);
      if (has_length_[node.id]) shorten(i);
      if (has_width_[node.id]) narrow(choices_[i]);
    }
  }

 private:
  /// The run as it applies to a list of `length` items. For a size n, such a list may have n items,
  /// or n-1, or 2n.
  Run fitted(size_t length) const {
    if (length > size_ && length % size_ == 0) {
      return {run_.first * (length / size_), run_.count * (length / size_)};
    }
    const size_t count = std::min(run_.count, length);
    const size_t missing = length + 1 == size_ && run_.first > 0 ? 1 : 0;
    return {std::min(run_.first - missing, length - count), count};
  }

  void relabel(size_t index) {
    Span& span = choices_[index];
    const Node& node = model_.nodes[span.node];
    const Int first = std::clamp<Int>(model_.widest(node.values).low, 0, 1);
    for (size_t place = 0; place < span.values.size(); ++place) {
      Int& value = span.values[place];
      if (is_vertex(node, place) || value < first || value > most_values) continue;
      value = first + run_.moved(static_cast<size_t>(value - first));
    }
  }

  void shorten(size_t index) {
    Span& span = choices_[index];
    const Node& node = model_.nodes[span.node];
    if (node.kind == Kind::repeat) return delete_rounds(index);
    if (node.graph.as_parents) return delete_children(span);
    if (node.has_edges()) return delete_vertices(index);
    if (span.values.empty()) return;

    const Run rows = fitted(span.values.size() / span.columns);
    const Run run{rows.first * span.columns, rows.count * span.columns};
    if (node.is_balanced && manner_ == Manner::plain && run.count == 2) {
      return delete_pair(span.values, run.first);
    }
    if (manner_ == Manner::merge && node.notation == Notation::number && run.count == 1 &&
        run.end() < span.values.size()) {
      span.values[run.end()] += span.values[run.first];
    }
    erase_run(span.values, run);
    if (!node.is_permutation) return;
    std::vector<Int> sorted = span.values;
    std::ranges::sort(sorted);
    for (Int& value : span.values) {
      value = span.range.low + (std::ranges::lower_bound(sorted, value) - sorted.begin());
    }
  }

  void narrow(Span& span) const {
    const Node& node = model_.nodes[span.node];
    if (node.kind == Kind::graph) {
      const size_t each = node.values_per_edge();
      const Run edges = fitted(span.values.size() / each);
      return erase_run(span.values, {edges.first * each, edges.count * each});
    }
    const Run columns = fitted(span.columns);
    std::vector<Int> kept;
    for (size_t place = 0; place < span.values.size(); ++place) {
      if (!columns.holds(place % span.columns)) kept.push_back(span.values[place]);
    }
    span.values = std::move(kept);
    span.columns -= columns.count;
  }

  void delete_rounds(size_t index) {
    std::vector<size_t> starts = parts_of(choices_, index);
    const Run rounds = fitted(starts.size());
    if (manner_ == Manner::merge && rounds.count == 1 && rounds.end() < starts.size()) {
      merge_rounds(starts[rounds.first], starts[rounds.end()]);
      starts = parts_of(choices_, index);
    }
    starts.push_back(end_of(choices_, index));
    erase_run(choices_, {starts[rounds.first], starts[rounds.end()] - starts[rounds.first]});
  }

  /// Adds the round at `from` to the later one at `to`.
  void merge_rounds(size_t from, size_t to) {
    const std::vector<size_t> sources = parts_of(choices_, from);
    const std::vector<size_t> targets = parts_of(choices_, to);
    for (size_t i = std::min(sources.size(), targets.size()); i-- > 0;) {
      const Span& source = choices_[sources[i]];
      std::vector<Int>& values = choices_[targets[i]].values;
      const Node& node = model_.nodes[source.node];
      if (node.kind == Kind::scalar) {
        values[0] += source.values[0];
      } else if (node.kind == Kind::repeat) {
        const Choices inner(iterator_at(choices_, sources[i] + 1),
                            iterator_at(choices_, end_of(choices_, sources[i])));
        choices_.insert(iterator_at(choices_, targets[i] + 1), inner.begin(), inner.end());
      } else if (node.kind == Kind::array || node.kind == Kind::string) {
        values.insert(values.begin(), source.values.begin(), source.values.end());
      }
    }
  }

  /// The children of a deleted vertex go to its parent.
  void delete_children(Span& span) const {
    const Int first = span.vertices.low;
    const Run run = fitted(span.values.size() + 1);
    std::vector<Int> labels{first};
    std::vector<Int> kept;
    for (size_t child = 1; child <= span.values.size(); ++child) {
      const Int parent = labels[static_cast<size_t>(span.values[child - 1] - first)];
      if (!run.holds(child)) kept.push_back(parent);
      labels.push_back(run.holds(child) ? parent : first + run.moved(child));
    }
    // Without its root, the tree is rooted at the first vertex that is left.
    if (run.holds(0) && !kept.empty()) kept.erase(kept.begin());
    span.values = std::move(kept);
  }

  void delete_vertices(size_t index) {
    Span& span = choices_[index];
    const Node& node = model_.nodes[span.node];
    const Int first = span.vertices.low;
    const Run run = fitted(static_cast<size_t>(span.vertices.size()));
    std::vector<size_t> merged_into(static_cast<size_t>(span.vertices.size()));
    std::iota(merged_into.begin(), merged_into.end(), size_t{0});
    const auto end_at = [&](size_t place) {
      auto vertex = static_cast<size_t>(span.values[place] - first);
      while (merged_into[vertex] != vertex) {
        vertex = merged_into[vertex] = merged_into[merged_into[vertex]];
      }
      return vertex;
    };

    std::vector<size_t> edges;
    const bool contracts = manner_ != Manner::plain || node.kind == Kind::tree;
    for (size_t place = 0; place < span.values.size(); place += node.values_per_edge()) {
      const size_t from = end_at(place);
      const size_t to = end_at(place + 1);
      if (contracts && from != to && (run.holds(from) || run.holds(to))) {
        merged_into[run.holds(from) ? from : to] = run.holds(from) ? to : from;
      } else {
        edges.push_back(place);
      }
    }
    std::vector<Int> kept;
    std::set<std::pair<size_t, size_t>> seen;
    for (const size_t place : edges) {
      const size_t from = end_at(place);
      const size_t to = end_at(place + 1);
      const bool is_turned = !node.graph.is_directed && from > to;
      if (run.holds(from) || run.holds(to) || (from == to && !node.graph.has_loops) ||
          (!node.graph.has_parallel_edges &&
           !seen.emplace(is_turned ? to : from, is_turned ? from : to).second)) {
        continue;
      }
      kept.push_back(first + run.moved(from));
      kept.push_back(first + run.moved(to));
      if (node.graph.is_weighted) kept.push_back(span.values[place + 2]);
    }
    span.values = std::move(kept);
    set_edge_count(index);
  }

  void set_edge_count(size_t index) {
    const Node& graph = model_.nodes[choices_[index].node];
    const Expression::Term& count = graph.width.term();
    if (count.op != Expression::Op::variable || count.field == field_) return;
    for (size_t i = index; i-- > 0;) {
      if (choices_[i].node != count.field) continue;
      choices_[i].values = {choices_[index].values.size() / graph.values_per_edge()};
      return;
    }
  }

  const Model& model_;
  Choices& choices_;
  size_t index_;
  size_t field_;
  size_t size_;
  Run run_;
  Manner manner_;
  /// For each node, whether its values, its length and its width depend on the size.
  std::vector<bool> points_at_;
  std::vector<bool> has_length_;
  std::vector<bool> has_width_;
};

/// Tries runs of `count`, from the end to the start.
void delete_runs_of(Search& search, size_t index, size_t count, Effort effort) {
  constexpr size_t quick_places = 4;
  const std::vector<Manner> manners =
      effort == Effort::thorough && count == 1
          ? std::vector{Manner::relabel, Manner::plain, Manner::merge}
          : std::vector{Manner::relabel, Manner::plain};
  // With a running value, two rounds such as a push and its pop can only be deleted together. So
  // runs of two are tried at every place.
  const auto has_running = [](const Node& node) { return node.kind == Kind::running; };
  const bool overlaps = effort == Effort::thorough && count == 2 &&
                        std::ranges::any_of(search.model().nodes, has_running);
  const size_t stride = overlaps ? 1 : count;
  for (size_t end = SIZE_MAX; index < search.best().size();) {
    const size_t size = size_at(search.model(), search.best(), index);
    if (size < count) return;
    end = std::min(end, size);
    const auto run_for = [&](size_t edit) {
      return Run{end - std::min(end, edit / manners.size() * stride + count), count};
    };
    size_t places = (end + stride - 1) / stride;
    if (effort == Effort::quick) places = std::min(places, quick_places);
    const std::optional<size_t> adopted =
        search.adopt_first(places * manners.size(), [&](size_t edit, Choices& choices) {
          Deletion(search.model(), choices, index, run_for(edit), manners[edit % manners.size()])
              .apply();
          return true;
        });
    if (!adopted || size_at(search.model(), search.best(), index) >= size) return;
    end = run_for(*adopted).first;
  }
}

}  // namespace

void delete_runs(Search& search, Effort effort) {
  for (size_t index = 0; index < search.best().size() && !search.is_spent(); ++index) {
    const Node& node = search.node_at(index);
    if (!node.is_size && node.length.is_fixed) continue;
    const Int fewest = node.kind == Kind::scalar ? search.best()[index].range.low : 0;
    const auto spare = [&] {
      const Int size = size_at(search.model(), search.best(), index);
      return static_cast<size_t>(std::clamp<Int>(size - fewest, 0, size));
    };
    for (size_t count = spare(); count > 0;
         count = std::min(spare(), count == 1 ? 0 : (count + 1) / 2)) {
      delete_runs_of(search, index, count, effort);
    }
  }
}

}  // namespace judge::gen
