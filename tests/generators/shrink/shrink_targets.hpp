#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <set>
#include <string>
#include <vector>

#include "generators/draw/stress_inputs.hpp"
#include "generators/shrink/shrink.hpp"

/// Failures whose simplest input is known. The tests and bench/shrink share them.
namespace judge::gen {

/// All numbers of an input, in order.
using Numbers = std::vector<std::int64_t>;
using Failure = std::function<bool(const Numbers&)>;

struct ShrinkTarget {
  std::string name;
  std::string lines;
  Failure fails;
  std::string minimum;

  Schema schema() const { return Schema::parse("input:\n" + lines, "input.yaml"); }
};

inline Numbers numbers_in(const std::string& text) {
  Numbers numbers;
  const char* next = text.c_str();
  for (char* end = nullptr;; next = end) {
    const std::int64_t number = std::strtoll(next, &end, 10);
    if (end == next) return numbers;
    numbers.push_back(number);
  }
}

inline BatchTest in_batches(const Failure& fails) {
  return [fails](const std::vector<std::string>& inputs) {
    std::vector<bool> answers;
    answers.reserve(inputs.size());
    for (const std::string& input : inputs) answers.push_back(fails(numbers_in(input)));
    return answers;
  };
}

/// A failing input of up to `size` elements, drawn at random, so that there is much to shrink.
inline std::string failing_input(const ShrinkTarget& target, std::uint64_t seed, Int size = 60) {
  const Schema schema = target.schema();
  for (size_t tries = 0;; ++tries) {
    std::string input = draw(schema, seed_for(seed, std::to_string(tries)),
                             {{Size::Rule::within, {size / 4, size}}});
    if (target.fails(numbers_in(input))) return input;
  }
}

/// A failure of the list that follows the length.
inline Failure of_list(const Failure& fails) {
  return [fails](const Numbers& all) { return fails({all.begin() + 1, all.begin() + 1 + all[0]}); };
}

inline bool has_cycle(const Numbers& all) {
  Numbers part(static_cast<size_t>(all[0]) + 1);
  std::iota(part.begin(), part.end(), 0);
  for (size_t i = 2; i < all.size(); i += 2) {
    const std::int64_t from = part[static_cast<size_t>(all[i])];
    const std::int64_t to = part[static_cast<size_t>(all[i + 1])];
    if (from == to) return true;
    std::replace(part.begin(), part.end(), from, to);
  }
  return false;
}

inline std::vector<ShrinkTarget> shrink_targets() {
  const std::string list = "- n: 1..10^5\n- a: {int: -10^9..10^9, count: n}\n";
  const std::string positive = "- n: 1..10^5\n- a: {int: 1..10^9, count: n}\n";
  return {
      {"a list that is not a palindrome", list,
       of_list([](const Numbers& a) { return !std::equal(a.begin(), a.end(), a.rbegin()); }),
       "2\n0 1\n"},
      {"a value of 900 or more", "- n: 1..100\n- a: {int: 0..1000, count: n}",
       of_list([](const Numbers& a) { return *std::max_element(a.begin(), a.end()) >= 900; }),
       "1\n900\n"},
      {"a sum that overflows 32 bits", positive, of_list([](const Numbers& a) {
         return std::accumulate(a.begin(), a.end(), std::int64_t{0}) > INT32_MAX;
       }),
       "3\n147483648 1000000000 1000000000\n"},
      {"three distinct values", list,
       of_list([](const Numbers& a) { return std::set(a.begin(), a.end()).size() >= 3; }),
       "3\n0 1 -1\n"},
      {"two equal numbers of at least 10", "- {a: 1..10^9, b: 1..10^9}",
       [](const Numbers& all) { return all[0] == all[1] && all[0] >= 10; }, "10 10\n"},
      {"a duplicate after a deletion", list + "- i: 1..n",
       [](const Numbers& all) {
         return std::count(all.begin() + 1, all.end() - 1, all[static_cast<size_t>(all.back())]) >
                1;
       },
       "2\n0 0\n1\n"},
      {"a tree with a vertex of degree 3", "- n: 1..2*10^5\n- t: {tree: n}",
       [](const Numbers& all) {
         const std::multiset ends(all.begin() + 1, all.end());
         return std::any_of(ends.begin(), ends.end(),
                            [&](auto end) { return ends.count(end) == 3; });
       },
       "4\n1 2\n1 3\n1 4\n"},
      {"a graph with a cycle",
       "- {n: 1..10^5, m: 0..2*10^5}\n- g: {graph: n, edges: m, simple: true}", has_cycle,
       "3 3\n1 2\n1 3\n2 3\n"},
      {"a range query with a condition on both ends",
       "- {n: 1..10^5, q: 1..10^5}\n- a: {int: 0..10^9, count: n}\n"
       "- queries: {repeat: q, lines: [{l: 1..n, r: l..n}]}",
       [](const Numbers& all) {
         const auto a = [&](std::int64_t place) { return all[static_cast<size_t>(place) + 1]; };
         for (auto i = static_cast<size_t>(all[0]) + 2; i < all.size(); i += 2) {
           if (all[i] > 1 && all[i + 1] < all[0] && a(all[i]) > a(all[i + 1])) return true;
         }
         return false;
       },
       "4 1\n0 1 0 0\n2 3\n"},
      {"varlen read through a double", "- n: 0..10^18",
       [](const Numbers& all) {
         return static_cast<std::int64_t>(static_cast<double>(all[0])) != all[0];
       },
       "9007199254740993\n"},
  };
}

}  // namespace judge::gen
