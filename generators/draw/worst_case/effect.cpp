// Tells whether a worst-case shape has worked. Each algorithm is run on the input only until it has
// taken enough steps to count as slow, so the answer is quick, and the same on every machine.

#include <deque>
#include <map>
#include <numeric>
#include <queue>

#include "base/strings.hpp"
#include "generators/draw/choices.hpp"
#include "generators/draw/worst_case/sequences.hpp"

namespace judge::gen {
namespace {

/// Counts the steps of an algorithm, and tells when they are enough to call it slow.
class StepCount {
 public:
  /// An algorithm is slow once its steps pass size * size / 50 or `plenty`, whichever is less. They
  /// must also pass four times the `usual` steps for each of the items. Callers lower `plenty`
  /// where steps take long to count.
  StepCount(size_t size, size_t items, size_t usual, size_t plenty = 500'000'000)
      : enough_(std::max(std::min(size * size / 50, plenty), 4 * usual * items)) {}

  void add(size_t steps) { steps_ += steps; }
  bool is_slow() const { return steps_ > enough_; }

 private:
  size_t enough_;
  size_t steps_ = 0;
};

using Arcs = std::vector<std::vector<std::pair<size_t, Int>>>;

Arcs arcs_of(const Node& field, const Span& span) {
  Arcs arcs(static_cast<size_t>(span.vertices.size()));
  for (size_t i = 0; i < span.values.size(); i += field.values_per_edge()) {
    const auto from = static_cast<size_t>(span.values[i] - span.vertices.low);
    const auto to = static_cast<size_t>(span.values[i + 1] - span.vertices.low);
    arcs[from].emplace_back(to, span.values[i + 2]);
    if (!field.graph.is_directed) arcs[to].emplace_back(from, span.values[i + 2]);
  }
  return arcs;
}

void run_spfa(const Arcs& arcs, StepCount& steps) {
  std::vector<Int> distances(arcs.size(), unbounded);
  std::vector<bool> is_queued(arcs.size());
  distances[0] = 0;
  for (std::deque<size_t> queue{0}; !queue.empty() && !steps.is_slow(); queue.pop_front()) {
    const size_t from = queue.front();
    is_queued[from] = false;
    steps.add(arcs[from].size());
    for (const auto& [to, weight] : arcs[from]) {
      if (distances[from] + weight >= distances[to]) continue;
      distances[to] = distances[from] + weight;
      if (!is_queued[to]) queue.push_back(to);
      is_queued[to] = true;
    }
  }
}

/// Counts what Dijkstra's algorithm would do without its check for stale entries.
void run_careless_dijkstra(const Arcs& arcs, StepCount& steps) {
  using Entry = std::pair<Int, size_t>;
  std::vector<Int> distances(arcs.size(), unbounded);
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  queue.emplace(distances[0] = 0, 0);
  while (!queue.empty() && !steps.is_slow()) {
    const auto [distance, from] = queue.top();
    queue.pop();
    steps.add(arcs[from].size());
    if (distance > distances[from]) continue;
    for (const auto& [to, weight] : arcs[from]) {
      // The algorithm does not apply then, and a negative cycle would fill memory with its queue.
      if (weight < 0) return;
      if (distance + weight < distances[to]) queue.emplace(distances[to] = distance + weight, to);
    }
  }
}

bool graph_has_effect(Shape shape, const Node& field, const Span& span) {
  const size_t edges = span.values.size() / field.values_per_edge();
  const size_t vertices = std::min(static_cast<size_t>(span.vertices.size()), edges);
  // A grid needs cycles, for which a connected graph may have no edges to spare.
  if (shape == Shape::grid) return edges >= (field.graph.is_connected ? vertices * 9 / 8 + 1 : 4);
  if (edges == 0) return false;
  // An undirected edge of negative weight is a negative cycle, so no path is the shortest.
  for (size_t i = 2; i < span.values.size() && !field.graph.is_directed; i += 3) {
    if (span.values[i] < 0) return false;
  }
  const bool is_spfa = shape == Shape::anti_spfa;
  StepCount steps(vertices, edges, field.graph.is_directed ? 2 : 4,
                  is_spfa ? 20'000'000 : 500'000'000);
  (is_spfa ? run_spfa : run_careless_dijkstra)(arcs_of(field, span), steps);
  return steps.is_slow();
}

bool slows_quicksort(Shape shape, std::vector<Int> values) {
  StepCount steps(values.size(), values.size(), static_cast<size_t>(bit_length(values.size())),
                  200'000'000);
  // Only the greater part is followed, as the shape leaves next to nothing in the other.
  while (!values.empty() && !steps.is_slow()) {
    steps.add(values.size());
    std::array<Int, 3> candidates{values.front(), values[values.size() / 2], values.back()};
    if (shape != Shape::anti_quicksort_middle) std::ranges::sort(candidates);
    std::erase_if(values, [&](Int value) { return value <= candidates[1]; });
  }
  return steps.is_slow();
}

bool slows_unordered_map(const std::vector<Int>& values) {
  StepCount steps(values.size(), values.size(), 2);
  IntSet seen;
  seen.reset(values.size());
  std::vector<std::uint64_t> keys;
  std::vector<size_t> chains(1);
  for (size_t i = 0; i < values.size() && !steps.is_slow(); ++i) {
    const auto key = static_cast<std::uint64_t>(values[i]);
    // A key that is there is found half way along its chain, on average.
    const bool is_new = seen.insert(values[i]);
    steps.add(chains[key % chains.size()] / (is_new ? 1 : 2));
    if (!is_new) continue;
    keys.push_back(key);
    ++chains[key % chains.size()];
    if (keys.size() <= chains.size()) continue;
    chains.assign(*std::ranges::upper_bound(bucket_counts, chains.size()), 0);
    for (const std::uint64_t each : keys) ++chains[each % chains.size()];
  }
  return steps.is_slow();
}

/// The table is given its final size from the start, since the shape makes it reach that size
/// early.
bool slows_python(PythonTable table, const std::vector<Int>& values) {
  StepCount steps(values.size(), values.size(), 4);
  IntSet seen;
  seen.reset(values.size());
  size_t keys = 0;
  for (const Int value : values) keys += seen.insert(value) ? 1 : 0;
  std::vector<std::optional<std::int64_t>> slots(slots_for(table, keys));
  size_t probes = 0;
  for (size_t i = 0; i < values.size() && !steps.is_slow(); ++i) {
    // A key that comes twice in a row takes the same probes again.
    if (i == 0 || values[i] != values[i - 1]) {
      const auto hash = static_cast<std::int64_t>(values[i] % ((Int{1} << 61) - 1));
      probes = 0;
      probe(table, slots.size(), static_cast<std::uint64_t>(hash), [&](size_t slot) {
        ++probes;
        if (!slots[slot]) slots[slot] = hash;
        return slots[slot] == hash;
      });
    }
    steps.add(probes);
  }
  return steps.is_slow();
}

bool is_word(Shape shape, const std::vector<Int>& values) {
  // Two strings of 1,024 letters are the shortest of this kind that collide modulo 2^64.
  const size_t shortest = shape == Shape::thue_morse ? 2048 : 2 * longest_period;
  if (values.size() < shortest || values[0] == values[1]) return false;
  for (size_t period = 2; period <= (shape == Shape::periodic ? longest_period : 2); ++period) {
    const auto spelled = [&](size_t letter) { return values[letter]; };
    if (std::ranges::equal(word_of(shape, values.size(), period), values, {}, spelled)) return true;
  }
  return false;
}

bool has_effect(Shape shape, const Node& field, const Span& span) {
  if (suits_edges(shape)) return graph_has_effect(shape, field, span);
  switch (shape) {
    case Shape::periodic:
    case Shape::fibonacci:
    case Shape::thue_morse:
      return is_word(shape, span.values);
    case Shape::anti_unordered_map:
      return slows_unordered_map(span.values);
    case Shape::anti_python_dict:
      return slows_python(PythonTable::dict, span.values) &&
             slows_python(PythonTable::set, span.values);
    default:
      return slows_quicksort(shape, span.values);
  }
}

/// Whether the shape has worked on any instance of a field that it was meant for.
bool has_effect(const Shaping& shaping, const Model& model, const Choices& choices) {
  std::vector<bool> is_meant;
  for (const Node& node : model.nodes) {
    is_meant.push_back((shaping.field.empty() || shaping.field == node.name) &&
                       !misfit(shaping.shape, node, model));
  }
  // For each single value in a repeat, its values over the rounds of the repeat so far.
  std::map<size_t, Span> rounds;
  const auto works = [&](const Span& span) {
    return has_effect(shaping.shape, model.nodes[span.node], span);
  };
  for (const Span& span : choices) {
    const Node& node = model.nodes[span.node];
    if (node.kind == Kind::repeat) {
      for (auto& [id, earlier] : rounds) {
        if (model.nodes[id].repeat == node.id && works(std::exchange(earlier, {id}))) return true;
      }
    }
    if (!is_meant[node.id]) continue;
    if (node.kind == Kind::scalar) {
      rounds.try_emplace(node.id, Span{node.id}).first->second.values.push_back(span.values[0]);
    } else if (works(span)) {
      return true;
    }
  }
  return std::ranges::any_of(rounds, [&](const auto& entry) { return works(entry.second); });
}

}  // namespace

std::vector<Shaping> harmless_shapes(const Schema& schema, const Style& style,
                                     std::string_view input) {
  if (!has_worst_case(style)) return {};
  const Choices choices = read(schema, input, "").choices;
  std::vector<Shaping> harmless;
  for (const Shaping& shaping : style.shapes) {
    if (is_worst_case(shaping.shape) && !has_effect(shaping, schema.model(), choices)) {
      harmless.push_back(shaping);
    }
  }
  return harmless;
}

}  // namespace judge::gen
