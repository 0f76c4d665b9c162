#include "base/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

#include "base/strings.hpp"

namespace judge::inline base {
namespace {

struct Unit {
  std::string_view spellings;
  double size;
};

constexpr Unit time_units[] = {{"ms msec millisecond milliseconds", 1e3},
                               {"s sec secs second seconds", 1e6},
                               {"min mins minute minutes", 60e6}};
constexpr Unit size_units[] = {
    {"b byte bytes", 1}, {"k kb kib", 0x1p10}, {"m mb mib", 0x1p20}, {"g gb gib", 0x1p30}};

std::optional<double> parse_quantity(std::string_view text, std::span<const Unit> units) {
  // Far above any real limit, and far below where sums of quantities overflow.
  constexpr double largest = 1e15;
  text = trim(text);
  const size_t unit_start = std::min(text.find_first_not_of("0123456789.,"), text.size());
  const std::optional<double> number = parse_number(text.substr(0, unit_start));
  if (!number) return std::nullopt;
  const std::string written = to_lower(trim(text.substr(unit_start)));
  for (const Unit& unit : units) {
    if (contains(split_words(unit.spellings), written) && *number * unit.size <= largest) {
      return *number * unit.size;
    }
  }
  return std::nullopt;
}

template <typename Number>
std::optional<Number> parse_whole_text(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::string with_unit(double value, std::string_view unit) {
  if (value >= 100) return fmt::format("{:.0f} {}", value, unit);
  return fmt::format("{:.3g} {}", value, unit);
}

}  // namespace

Duration scaled(Duration duration, double factor) {
  return Duration(std::llround(static_cast<double>(duration.count()) * factor));
}

std::optional<double> parse_number(std::string_view text) {
  std::string plain(trim(text));
  if (const size_t comma = plain.find(','); comma != std::string::npos) {
    // A comma before three or four digits may be a separator of groups, so that is refused.
    const size_t first = plain.find_first_not_of("+-");
    const size_t group = plain.size() - comma - 1;
    if ((group == 3 || group == 4) && comma - first <= group && plain[first] != '0')
      return std::nullopt;
    plain[comma] = '.';
  }
  const std::optional<double> value = parse_whole_text<double>(plain);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_whole_text<std::int64_t>(text);
}

std::optional<Duration> parse_duration(std::string_view text) {
  const std::optional<double> microseconds = parse_quantity(text, time_units);
  if (!microseconds) return std::nullopt;
  return Duration(std::llround(*microseconds));
}

std::optional<Bytes> parse_bytes(std::string_view text) {
  const std::optional<double> count = parse_quantity(text, size_units);
  if (!count) return std::nullopt;
  return Bytes{static_cast<std::uint64_t>(*count)};
}

std::string to_string(Duration duration) {
  const double milliseconds = static_cast<double>(duration.count()) / 1e3;
  if (milliseconds >= 999.5) return with_unit(milliseconds / 1e3, "s");
  return with_unit(std::round(milliseconds * 10) / 10, "ms");
}

std::string to_string(Bytes size) {
  const auto count = static_cast<double>(size.count);
  const auto tenths = [](double value) { return std::round(value * 10) / 10; };
  if (size >= gib(1)) return with_unit(tenths(count / 0x1p30), "GiB");
  if (size >= mib(1)) return with_unit(tenths(count / 0x1p20), "MiB");
  if (size >= kib(1)) return with_unit(tenths(count / 0x1p10), "KiB");
  return with_unit(count, "B");
}

}  // namespace judge::inline base
