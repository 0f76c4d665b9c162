#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/schema/integer.hpp"

namespace judge::gen::drafting {

/// The least and the greatest of some values. It is empty until it has one.
struct Extremes : Range {
  Extremes() : Range{unbounded, -unbounded} {}
  void add(Int value) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  bool varies() const { return low < high; }
};

/// A bit for each ASCII character.
using Characters = unsigned __int128;
constexpr Characters character_bit(char c) { return Characters{1} << (c & 0x7F); }
constexpr Characters characters_from(char first, char last) {
  return character_bit(last) * 2 - character_bit(first);
}

/// Which characters have come, and which more than once.
struct Tally {
  Characters seen = 0;
  Characters again = 0;

  void add(char c) { add(Tally{character_bit(c)}); }
  void add(const Tally& more) {
    again |= more.again | (seen & more.seen);
    seen |= more.seen;
  }
  Characters once() const { return seen & ~again; }
  bool are_all_from(char first, char last) const {
    return (seen & ~characters_from(first, last)) == 0;
  }
};

/// A stretch of digits, of small letters or of capitals in a token, or one other character.
struct Run {
  /// '0', 'a', 'A', or '.' for any other character.
  char kind = 0;
  /// Which other characters those have been.
  std::string marks;
  Extremes length;
  /// The rest is for digits.
  Extremes value;
  bool is_padded = false;
  Int last_value = 0;
};

/// Which of a date's three numbers is which.
struct DateOrder {
  std::size_t year;
  std::size_t month;
  std::size_t day;
};
constexpr std::array<DateOrder, 3> date_orders{{{0, 1, 2}, {2, 1, 0}, {2, 0, 1}}};

/// How all tokens of a field are spelled.
struct TokenFacts {
  static constexpr std::size_t most_words = 12;

  /// Returns the token's value if it is an integer.
  std::optional<Int> add(std::string_view token);

  bool are_integers() const { return are_numbers && decimals == 0; }
  /// The extremes in units of the last of `decimals` digits, if a schema can hold them.
  std::optional<Range> reals() const;

  std::size_t count = 0;
  bool are_numbers = true;
  /// True also for spellings that a schema does not read as numbers, such as 007 or -0.0.
  bool look_like_numbers = true;
  /// While the tokens look like numbers, these are their lengths before and after the point. A sign
  /// does not count.
  Extremes whole_length;
  Extremes fraction_length;
  bool has_integer = false;
  int decimals = 0;
  bool has_leading_zero = false;
  Tally characters;
  /// The characters of the last token.
  Tally last;
  /// The different tokens, unless there are too many.
  std::optional<std::vector<std::string>> words{std::in_place};
  /// The runs of characters that all tokens have in common. Empty if the tokens differ in their
  /// runs.
  std::optional<std::vector<Run>> runs{std::in_place};
  /// For each of the date_orders: whether some token of five runs is a day that does not exist.
  std::array<bool, date_orders.size()> has_false_date{};
  bool are_balanced = true;
  /// Whether each is a list of integers such as 3,-4,5.
  bool are_joined = true;
  char separator = 0;
  Extremes joined_values;
  std::size_t last_joined_count = 0;

 private:
  void add_runs(std::string_view token);
  void add_joined(std::string_view token);

  int whole_digits_ = 0;
  Extremes scaled_;
};

}  // namespace judge::gen::drafting
