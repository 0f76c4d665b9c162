#include "generators/schema/integer.hpp"

#include <array>
#include <bit>
#include <utility>

namespace judge::gen {
namespace {

constexpr std::uint32_t place_bits = (1U << 25) - 1;
static_assert(most_values < place_bits);

std::uint64_t hash_of_int(Int value) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  std::uint64_t hash =
      static_cast<std::uint64_t>(value) + static_cast<std::uint64_t>(value >> 64) * golden_ratio;
  hash = (hash ^ (hash >> 32)) * golden_ratio;
  return hash ^ (hash >> 32);
}

std::uint32_t tag_of(std::uint64_t hash) {
  return static_cast<std::uint32_t>(hash >> 32) & ~place_bits;
}

}  // namespace

Int Range::rank(Int value) const {
  const Int distance = magnitude(value - simplest());
  if (low >= 0 || high <= 0 || value == 0) return distance;
  return value > 0 ? distance + std::min(distance - 1, -low) : distance + std::min(distance, high);
}

Int Range::at_rank(Int rank) const {
  if (low >= 0) return low + rank;
  if (high <= 0) return high - rank;
  const Int both_signs = std::min(-low, high);
  if (rank <= 2 * both_signs) return rank % 2 == 1 ? (rank + 1) / 2 : -rank / 2;
  return high > -low ? rank - both_signs : both_signs - rank;
}

std::vector<Int> edge_values(Range range) {
  std::vector<Int> values;
  const auto add_around = [&](Int centre) {
    for (const Int value : {centre - 1, centre, centre + 1}) {
      if (range.contains(value)) values.push_back(value);
    }
  };
  add_around(range.low);
  add_around(range.high);
  const Int reach = std::max(magnitude(range.low), magnitude(range.high));
  for (const int base : {2, 10}) {
    for (Int power = 1; power <= reach + 1; power *= base) {
      add_around(power);
      add_around(-power);
    }
  }
  std::ranges::sort(values, {}, [&](Int value) { return range.rank(value); });
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

Int saturated_product(Int left, Int right) {
  Int product = 0;
  if (!__builtin_mul_overflow(left, right, &product))
    return std::clamp(product, -unbounded, unbounded);
  return (left < 0) == (right < 0) ? unbounded : -unbounded;
}

Int saturated_power(Int base, Int exponent) {
  if (exponent > 0 && magnitude(base) <= 1) return exponent % 2 == 0 ? base * base : base;
  Int result = 1;
  for (; exponent > 0 && magnitude(result) < unbounded; --exponent) {
    result = saturated_product(result, base);
  }
  return result;
}

Int greatest_common_divisor(Int left, Int right) {
  while (right != 0) left = std::exchange(right, left % right);
  return magnitude(left);
}

int bit_length(Int value) {
  const auto upper = static_cast<std::uint64_t>(value >> 64);
  return upper != 0 ? 128 - std::countl_zero(upper)
                    : 64 - std::countl_zero(static_cast<std::uint64_t>(value));
}

void append_number(std::string& text, Int value, int decimals, size_t digits) {
  std::array<char, 48> buffer{};
  char* const end = buffer.data() + buffer.size();
  char* first = end;
  Int wide = magnitude(value);
  // Dividing 128 bits is slow, and only the largest values need it.
  for (; (wide >> 64) != 0; wide /= 10) *--first = static_cast<char>('0' + wide % 10);
  for (auto rest = static_cast<std::uint64_t>(wide); rest != 0 || end - first <= decimals;
       rest /= 10) {
    *--first = static_cast<char>('0' + rest % 10);
  }
  while (static_cast<size_t>(end - first) < digits) *--first = '0';
  if (value < 0) *--first = '-';
  text.append(first, static_cast<size_t>(end - first - decimals));
  if (decimals > 0) text.append(1, '.').append(end - decimals, end);
}

std::string number_text(Int value, int decimals) {
  std::string text;
  append_number(text, value, decimals);
  return text;
}

std::string grouped_text(Int value) {
  std::string text = number_text(magnitude(value));
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return value < 0 ? "-" + text : text;
}

void IntSet::reset(size_t capacity) {
  values_.clear();
  values_.reserve(capacity);
  slots_.assign(std::bit_ceil(capacity + capacity / 2 + 1), 0);
}

bool IntSet::insert(Int value) {
  if (values_.size() + values_.size() / 2 + 2 > slots_.size()) {
    const std::vector<Int> kept = std::exchange(values_, {});
    reset(2 * kept.size() + 4);
    for (const Int each : kept) insert(each);
  }
  std::uint32_t& slot = slots_[find(value)];
  if (slot != 0) return false;
  values_.push_back(value);
  slot = tag_of(hash_of_int(value)) | static_cast<std::uint32_t>(values_.size());
  return true;
}

size_t IntSet::find(Int value) const {
  const std::uint64_t hash = hash_of_int(value);
  const size_t mask = slots_.size() - 1;
  for (size_t place = hash & mask;; place = (place + 1) & mask) {
    const std::uint32_t slot = slots_[place];
    if (slot == 0) return place;
    if ((slot & ~place_bits) == tag_of(hash) && values_[(slot & place_bits) - 1] == value)
      return place;
  }
}

}  // namespace judge::gen
