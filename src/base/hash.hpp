#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace judge::inline base {

/// A SHA-256 hash.
struct Digest {
  std::array<char, 32> bytes{};

  bool operator==(const Digest&) const = default;
  bool operator<(const Digest& other) const { return view() < other.view(); }
  std::string_view view() const { return {bytes.data(), bytes.size()}; }
  std::string hex() const;
};

Digest sha256(std::string_view bytes);

/// Hashes a sequence of fields. Each is framed by its length, so ("ab", "c") differs from
/// ("a", "bc").
class Hasher {
 public:
  Hasher& add(std::string_view text);
  Hasher& add(std::uint64_t number);
  Hasher& add(const Digest& digest);
  Hasher& add(const std::vector<std::string>& texts);
  Digest finish() const { return sha256(framed_); }

 private:
  std::string framed_;
};

std::string base64_of(std::string_view bytes);

}  // namespace judge::inline base
