#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "generators/schema/integer.hpp"

namespace judge::gen::drafting {

/// A bit for each of a line's first tokens. The last bit stands for all that follow.
using Places = std::uint16_t;
constexpr std::size_t last_place = 15;

constexpr Places place_bit(std::size_t place) {
  return static_cast<Places>(1U << std::min(place, last_place));
}
constexpr Places places_from(std::size_t place) { return static_cast<Places>(0xFFFFU << place); }

/// How many tokens a line has, and which of them look like numbers.
struct Outline {
  std::uint32_t width = 0;
  Places numbers = 0;
  Places words = 0;

  bool operator==(const Outline&) const = default;
};

/// A test, line by line. Any run of spaces parts two tokens, so that an untidy test has the same
/// layout as a tidy one. The text must outlive this.
class Lines {
 public:
  explicit Lines(std::string_view text);

  std::size_t size() const { return lines_.size(); }
  /// The number of lines, not counting the empty ones at the end.
  std::size_t filled() const { return filled_; }
  std::string_view text(std::size_t line) const;
  const Outline& outline(std::size_t line) const { return lines_[line].outline; }
  /// How many lines from this one on have its outline.
  std::size_t alike(std::size_t line) const { return lines_[line].alike; }
  /// Whether it has words and spaces that seem to matter, as a row of a picture has.
  bool has_odd_spaces(std::size_t line) const { return lines_[line].has_odd_spaces; }
  std::string_view token(std::size_t line, std::size_t place) const;
  /// Whether the line has the same tokens as the text.
  bool reads(std::size_t line, std::string_view wanted) const;

 private:
  struct Line {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    std::uint32_t alike = 1;
    Outline outline;
    bool has_odd_spaces = false;
  };

  std::string_view text_;
  std::vector<Line> lines_;
  /// The first tokens of each long line, by the line. The search asks for them again and again.
  std::map<std::size_t, std::vector<std::string_view>> first_tokens_;
  std::size_t filled_ = 0;
};

/// Removes the first token from the text, and returns it. It is empty if there is none.
std::string_view take_token(std::string_view& text);

/// Leading zeros count too: 007 belongs in the same field as 123.
bool looks_like_number(std::string_view token);

/// A number in units of its last digit.
struct Decimal {
  Int units = 0;
  int decimals = 0;
  int whole_digits = 0;
};

/// Empty unless a schema would read the token as an integer or a real.
std::optional<Decimal> as_decimal(std::string_view token);
std::optional<Int> as_integer(std::string_view token);

}  // namespace judge::gen::drafting
