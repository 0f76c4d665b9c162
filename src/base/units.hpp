#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace judge::inline base {

using Duration = std::chrono::microseconds;

struct Bytes {
  std::uint64_t count = 0;

  auto operator<=>(const Bytes&) const = default;
  friend constexpr Bytes operator+(Bytes left, Bytes right) { return {left.count + right.count}; }
};

constexpr Bytes kib(std::uint64_t count) { return {count << 10}; }
constexpr Bytes mib(std::uint64_t count) { return {count << 20}; }
constexpr Bytes gib(std::uint64_t count) { return {count << 30}; }

Duration scaled(Duration duration, double factor);

/// A finite decimal number, such as "1.5" or "1,5". "1,000" is ambiguous and is refused.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);

/// "1s", "1.5 s", "500ms", "2 min". The unit is required.
std::optional<Duration> parse_duration(std::string_view text);

/// "256MiB", "256 MB", "64k". The unit is required, and always a power of 1024, as on every judge.
std::optional<Bytes> parse_bytes(std::string_view text);

/// Three significant digits: "0.6 ms", "120 ms", "1.5 s".
std::string to_string(Duration duration);
/// "512 B", "1.4 MiB", "256 MiB".
std::string to_string(Bytes size);

}  // namespace judge::inline base
