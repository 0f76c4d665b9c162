// Typical slow solutions, written as a student would, and apart from the models that the shapes are
// made against. Each returns its number of steps.

#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <queue>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

namespace judge::gen::slow {

using Number = std::int64_t;
using Numbers = std::vector<Number>;
/// By vertex, from 0: where each of its edges leads, and its weight.
using Graph = std::vector<std::vector<std::pair<size_t, Number>>>;

constexpr Number unreached = INT64_MAX;

inline size_t spfa(const Graph& graph) {
  Numbers distance(graph.size(), unreached);
  std::vector<char> waits(graph.size());
  std::queue<size_t> queue({0});
  distance[0] = 0;
  size_t steps = 0;
  while (!queue.empty()) {
    const size_t u = queue.front();
    queue.pop();
    waits[u] = 0;
    for (const auto& [v, weight] : graph[u]) {
      ++steps;
      if (distance[u] + weight >= distance[v]) continue;
      distance[v] = distance[u] + weight;
      if (std::exchange(waits[v], 1) == 0) queue.push(v);
    }
  }
  return steps;
}

/// It stops at the last vertex, and has no check for stale entries.
inline size_t dijkstra(const Graph& graph) {
  Numbers distance(graph.size(), unreached);
  std::priority_queue<std::pair<Number, size_t>> queue;
  queue.emplace(distance[0] = 0, 0);
  size_t steps = 0;
  while (!queue.empty() && queue.top().second + 1 < graph.size()) {
    const size_t u = queue.top().second;
    queue.pop();
    for (const auto& [v, weight] : graph[u]) {
      ++steps;
      if (distance[u] + weight < distance[v])
        queue.emplace(-(distance[v] = distance[u] + weight), v);
    }
  }
  return steps;
}

/// A breadth-first search that marks a vertex only as it leaves the queue. It stops at a million.
inline size_t late_marking_search(const Graph& graph) {
  std::vector<char> seen(graph.size());
  size_t steps = 0;
  for (std::queue<size_t> queue({0}); !queue.empty() && steps < 1'000'000; queue.pop()) {
    seen[queue.front()] = 1;
    for (const auto& [v, weight] : graph[queue.front()]) {
      ++steps;
      if (seen[v] == 0) queue.push(v);
    }
  }
  return steps;
}

enum class Choice { first, last, middle, median, ordered_median };
enum class Scheme { lomuto, lomuto_from_start, crossing, returning_j, holes, copying };

class Quicksort {
 public:
  Quicksort(Choice choice, Scheme scheme) : choice_(choice), scheme_(scheme) {}

  size_t operator()(Numbers numbers) {
    a_ = std::move(numbers);
    steps_ = 0;
    sort(0, std::ssize(a_) - 1);
    return std::ranges::is_sorted(a_) ? steps_ : 0;
  }

 private:
  Number pivot_place(Number l, Number r) {
    const Number m = scheme_ == Scheme::copying ? l + (r - l + 1) / 2 : (l + r) / 2;
    if (choice_ == Choice::ordered_median) {
      for (const auto& [x, y] : {std::pair(l, m), std::pair(l, r), std::pair(m, r)}) {
        if (a_[y] < a_[x]) std::swap(a_[x], a_[y]);
      }
    }
    if (choice_ != Choice::median)
      return choice_ == Choice::first ? l : choice_ == Choice::last ? r : m;
    if ((a_[l] < a_[m]) == (a_[m] < a_[r])) return m;
    return (a_[m] < a_[l]) == (a_[l] < a_[r]) ? l : r;
  }

  void sort(Number l, Number r) {
    if (l >= r) return;
    steps_ += r - l + 1;
    const auto [end, start] = partition(l, r, pivot_place(l, r));
    sort(l, end);
    sort(start, r);
  }

  /// Returns the end of the lower part and the start of the upper.
  std::pair<Number, Number> partition(Number l, Number r, Number place) {
    Number* const a = a_.data();
    const Number p = a[place];
    Number i = l;
    Number j = r;
    switch (scheme_) {
      case Scheme::lomuto:
        std::swap(a[place], a[r]);
        for (j = l; j < r; ++j) {
          if (a[j] < p) std::swap(a[i++], a[j]);
        }
        std::swap(a[i], a[r]);
        break;
      case Scheme::lomuto_from_start:
        std::swap(a[place], a[l]);
        for (j = l + 1; j <= r; ++j) {
          if (a[j] < p) std::swap(a[++i], a[j]);
        }
        std::swap(a[i], a[l]);
        break;
      case Scheme::crossing:
        while (i <= j) {
          while (a[i] < p) ++i;
          while (a[j] > p) --j;
          if (i <= j) std::swap(a[i++], a[j--]);
        }
        return {j, i};
      case Scheme::returning_j:
        for (;; std::swap(a[i++], a[j--])) {
          while (a[i] < p) ++i;
          while (a[j] > p) --j;
          if (i >= j) return {j == r ? j - 1 : j, j + 1};
        }
      case Scheme::holes:
        std::swap(a[place], a[l]);
        while (i < j) {
          while (i < j && a[j] >= p) --j;
          a[i] = a[j];
          while (i < j && a[i] <= p) ++i;
          a[j] = a[i];
        }
        a[i] = p;
        break;
      case Scheme::copying: {
        Number* const same =
            std::stable_partition(a + l, a + r + 1, [&](Number x) { return x < p; });
        return {same - a - 1,
                std::stable_partition(same, a + r + 1, [&](Number x) { return x == p; }) - a};
      }
    }
    return {i - 1, i + 1};
  }

  Choice choice_;
  Scheme scheme_;
  Numbers a_;
  size_t steps_ = 0;
};

/// The keys that share a bucket with each key as it is added, in the real table.
inline size_t unordered_set(const Numbers& keys) {
  std::unordered_set<Number> table;
  size_t steps = 0;
  for (const Number key : keys) {
    table.insert(key);
    steps += table.bucket_size(table.bucket(key));
  }
  return steps;
}

/// Compares a pattern with the text at every place, up to the first difference.
inline size_t naive_search(const std::string& text, const std::string& pattern) {
  size_t steps = 0;
  for (size_t start = 0; start + pattern.size() <= text.size(); ++start) {
    size_t same = 0;
    while (same < pattern.size() && text[start + same] == pattern[same]) ++same;
    steps += same + 1;
  }
  return steps;
}

/// The letters that it takes to compare each suffix with the next in sorted order.
inline size_t suffix_sort(std::string_view text) {
  std::vector<std::string_view> suffixes;
  for (size_t start = 0; start < text.size(); ++start) suffixes.push_back(text.substr(start));
  std::ranges::sort(suffixes);
  size_t steps = 0;
  for (size_t i = 1; i < suffixes.size(); ++i) {
    steps += std::ranges::mismatch(suffixes[i], suffixes[i - 1]).in1 - suffixes[i].begin() + 1;
  }
  return steps;
}

/// Whether two blocks of 1,024 letters differ, but have the same polynomial hash modulo 2^64.
inline bool hash_collides(std::string_view text, std::uint64_t base) {
  std::map<std::uint64_t, std::string_view> blocks;
  for (; text.size() >= 1024; text.remove_prefix(1024)) {
    const std::string_view block = text.substr(0, 1024);
    std::uint64_t hash = 0;
    for (const char letter : block) hash = hash * base + letter;
    if (blocks.emplace(hash, block).first->second != block) return true;
  }
  return false;
}

}  // namespace judge::gen::slow
