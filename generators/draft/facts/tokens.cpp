#include "generators/draft/facts/tokens.hpp"

#include "base/strings.hpp"
#include "generators/draft/layout/lines.hpp"

namespace judge::gen::drafting {
namespace {

/// The most that a real may have. Reals are compared in units of that last digit.
constexpr int finest_decimals = 18;
constexpr size_t most_runs = 12;
constexpr size_t longest_word = 20;

char kind_of_character(char c) {
  if (is_digit(c)) return '0';
  if (!is_ascii_letter(c)) return '.';
  return c >= 'a' ? 'a' : 'A';
}

bool is_balanced(std::string_view token) {
  constexpr std::string_view pairs = "()[]{}<>";
  std::string awaited;
  for (const char c : token) {
    const size_t place = pairs.find(c);
    if (place == std::string_view::npos) return false;
    if (place % 2 == 0) {
      awaited += pairs[place + 1];
    } else if (awaited.ends_with(c)) {
      awaited.pop_back();
    } else {
      return false;
    }
  }
  return awaited.empty();
}

bool is_date(Int year, Int month, Int day) {
  const bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  const Int days = month == 2 ? (is_leap ? 29 : 28) : 30 + (month + month / 8) % 2;
  return Range{1, 12}.contains(month) && Range{1, days}.contains(day);
}

}  // namespace

std::optional<Int> TokenFacts::add(std::string_view token) {
  ++count;
  last = {};
  for (const char c : token) last.add(c);
  characters.add(last);
  has_leading_zero = has_leading_zero || (token.size() > 1 && token.front() == '0');
  if (words && !contains(*words, token)) {
    words->emplace_back(token.substr(0, longest_word));
    if (words->size() > most_words || token.size() > longest_word) words.reset();
  }
  if (runs) add_runs(token);
  are_balanced = are_balanced && is_balanced(token);

  const std::optional<Decimal> number = as_decimal(token);
  are_numbers = are_numbers && number;
  look_like_numbers = look_like_numbers && (number || looks_like_number(token));
  if (look_like_numbers) {
    const size_t point = std::min(token.find('.'), token.size());
    whole_length.add(point - (token.front() == '-' ? 1 : 0));
    fraction_length.add(token.size() - std::min(point + 1, token.size()));
  }
  if (are_numbers) {
    decimals = std::max(decimals, number->decimals);
    whole_digits_ = std::max(whole_digits_, number->whole_digits);
    if (number->decimals <= finest_decimals && number->whole_digits <= finest_decimals) {
      static constexpr Int whole = power_of_ten(finest_decimals);
      scaled_.add(number->units * (number->decimals == 0
                                       ? whole
                                       : power_of_ten(finest_decimals - number->decimals)));
    }
  }
  if (!number || number->decimals > 0) {
    if (are_joined) add_joined(token);
    return {};
  }
  has_integer = true;
  joined_values.add(number->units);
  last_joined_count = 1;
  return number->units;
}

std::optional<Range> TokenFacts::reals() const {
  if (!are_numbers || std::max(decimals, whole_digits_) > finest_decimals ||
      decimals + whole_digits_ >= 30) {
    return {};
  }
  const Int unit = power_of_ten(finest_decimals - decimals);
  return Range{scaled_.low / unit, scaled_.high / unit};
}

void TokenFacts::add_runs(std::string_view token) {
  size_t place = 0;
  for (size_t start = 0, end = 0; start < token.size(); start = end, ++place) {
    const char kind = kind_of_character(token[start]);
    end = start + 1;
    while (kind != '.' && end < token.size() && kind_of_character(token[end]) == kind) ++end;
    if (count == 1 && place < most_runs) runs->push_back({kind});
    if (place >= runs->size() || (*runs)[place].kind != kind) return runs.reset();
    Run& run = (*runs)[place];
    run.length.add(end - start);
    if (kind == '.' && !contains(run.marks, token[start])) run.marks += token[start];
    if (kind != '0') continue;
    run.is_padded = run.is_padded || (token[start] == '0' && end - start > 1);
    Int value = 0;
    for (size_t at = start; at < end && value < largest_value; ++at)
      value = value * 10 + (token[at] - '0');
    run.value.add(value);
    run.last_value = value;
  }
  if (place != runs->size()) return runs.reset();
  if (place != 5) return;
  const auto number = [&](size_t part) { return (*runs)[2 * part].last_value; };
  for (size_t order = 0; order < date_orders.size(); ++order) {
    const auto [year, month, day] = date_orders[order];
    if (!is_date(number(year), number(month), number(day))) has_false_date[order] = true;
  }
}

void TokenFacts::add_joined(std::string_view token) {
  const size_t first = token.find_first_of(",;:/|");
  are_joined = first != std::string_view::npos && (separator == 0 || separator == token[first]);
  if (!are_joined) return;
  separator = token[first];
  last_joined_count = 0;
  for (size_t start = 0; are_joined && start <= token.size(); ++last_joined_count) {
    const std::string_view piece = token.substr(start, token.find(separator, start) - start);
    const std::optional<Int> value = as_integer(piece);
    are_joined = value.has_value();
    joined_values.add(value.value_or(0));
    start += piece.size() + 1;
  }
}

}  // namespace judge::gen::drafting
