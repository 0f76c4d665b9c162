#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "generators/schema/integer.hpp"

namespace judge::gen {

/// The generator SplitMix64. The distributions are our own, because those of <random> differ
/// between standard libraries.
///
/// The bytes that a seed gives must never change. So code that draws must not use floating point.
/// Nor may it draw twice in one expression, since compilers evaluate the operands in different
/// orders.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits();
  /// Uniform. The range must not be empty.
  Int in(Range range);
  std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(in({0, static_cast<Int>(count) - 1}));
  }
  bool one_in(std::size_t count) { return below(count) == 0; }
  /// From 0 to `most`, with every bit length as likely as any other.
  Int of_any_length(Int most);

  template <typename Items>
  auto pick(const Items& items) {
    return items[below(std::size(items))];
  }

  /// Shuffles the items from `first` on.
  template <typename Item>
  void shuffle(std::vector<Item>& items, std::size_t first = 0) {
    for (std::size_t end = items.size(); end > first + 1; --end) {
      const std::size_t other = first + below(end - first);
      std::swap(items[end - 1], items[other]);
    }
  }

 private:
  std::uint64_t state_;
};

/// The first bytes of the text's SHA-256, as a number.
Int hash_prefix(std::string_view text, std::size_t bytes);

/// A seed for one of many named draws, unrelated to those of the others.
std::uint64_t seed_for(std::uint64_t seed, std::string_view name);

}  // namespace judge::gen
