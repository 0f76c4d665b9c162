#include "generators/draw/random.hpp"

#include <string>

#include "base/hash.hpp"

namespace judge::gen {

std::uint64_t Random::bits() {
  std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
  mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
  return mixed ^ (mixed >> 31);
}

Int Random::in(Range range) {
  const Int span = range.high - range.low;
  if (span <= 0) return range.low;
  const int length = bit_length(span);
  while (true) {
    Int offset = bits();
    offset = length <= 64 ? offset >> (64 - length) : offset | Int{bits() >> (128 - length)} << 64;
    if (offset <= span) return range.low + offset;
  }
}

Int Random::of_any_length(Int most) {
  const Int top = Int{1} << in({0, bit_length(most)});
  return in({top / 2, std::min(top - 1, most)});
}

Int hash_prefix(std::string_view text, size_t bytes) {
  const Digest digest = sha256(text);
  Int bits = 0;
  for (const char byte : digest.view().substr(0, bytes)) {
    bits = bits << 8 | static_cast<unsigned char>(byte);
  }
  return bits;
}

std::uint64_t seed_for(std::uint64_t seed, std::string_view name) {
  return static_cast<std::uint64_t>(hash_prefix(std::to_string(seed) + " " + std::string(name), 8));
}

}  // namespace judge::gen
