#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace judge::gen {

/// Every value of an input is one of these: a real is scaled by its decimals, and a character or a
/// word is its place in the field's list.
using Int = __int128;

constexpr Int power_of_ten(int exponent) {
  return exponent == 0 ? 1 : 10 * power_of_ten(exponent - 1);
}
constexpr Int magnitude(Int value) { return value < 0 ? -value : value; }

/// The limit on a value's magnitude. It is low enough that the sum of all values of one input fits
/// an Int.
constexpr Int largest_value = power_of_ten(30);
constexpr std::size_t most_values = 30'000'000;

/// Both ends are included.
struct Range {
  Int low = 0;
  Int high = 0;

  bool operator==(const Range&) const = default;
  bool empty() const { return low > high; }
  Int size() const { return empty() ? 0 : high - low + 1; }
  bool contains(Int value) const { return low <= value && value <= high; }
  Int clamp(Int value) const { return std::max(low, std::min(high, value)); }
  Int simplest() const { return clamp(0); }

  /// Values are ranked from 0 by simplicity: 0, 1, -1, 2, -2, leaving out those not in the range.
  Int rank(Int value) const;
  Int at_rank(Int rank) const;
};

/// The bounds, zero, and every 2^k and 10^k of either sign, each with its neighbours. Simplest
/// first.
std::vector<Int> edge_values(Range range);

/// A result this large counts as an overflow. In an estimate, it means that there is no bound.
constexpr Int unbounded = Int{1} << 125;
Int saturated_product(Int left, Int right);
Int saturated_power(Int base, Int exponent);
/// It is never negative.
Int greatest_common_divisor(Int left, Int right);

/// The bits that a value of zero or more needs.
int bit_length(Int value);

/// Appends the number's text. A real is given in units of its last decimal, so 150 with 2 decimals
/// is "1.50". An integer is padded with zeros to `digits`.
void append_number(std::string& text, Int value, int decimals = 0, std::size_t digits = 0);
std::string number_text(Int value, int decimals = 0);
/// "1,000,000".
std::string grouped_text(Int value);

/// A set of integers. On a million values it is several times faster than std::unordered_set.
class IntSet {
 public:
  /// Empties the set and makes room for `capacity` values. It grows if more come.
  void reset(std::size_t capacity);
  bool contains(Int value) const { return slots_[find(value)] != 0; }
  /// False if the value was there.
  bool insert(Int value);

 private:
  std::size_t find(Int value) const;

  std::vector<Int> values_;
  /// An empty slot is 0. Any other holds a place in `values_`, counted from 1, in its low bits and
  /// a part of the hash in its high bits. Slots are small so that they stay in the cache.
  std::vector<std::uint32_t> slots_;
};

}  // namespace judge::gen
