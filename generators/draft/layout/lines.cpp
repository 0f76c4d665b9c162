#include "generators/draft/layout/lines.hpp"

#include "base/strings.hpp"

namespace judge::gen::drafting {
namespace {

constexpr size_t longest_short_line = 256;

Outline outline_of(std::string_view line) {
  Outline outline;
  for (auto token = take_token(line); !token.empty(); token = take_token(line)) {
    (looks_like_number(token) ? outline.numbers : outline.words) |= place_bit(outline.width++);
  }
  return outline;
}

}  // namespace

Lines::Lines(std::string_view text) : text_(text) {
  for (size_t start = 0; start < text.size();) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    lines_.push_back({.start = static_cast<std::uint32_t>(start),
                      .size = static_cast<std::uint32_t>(line.size()),
                      .outline = outline_of(line)});
    lines_.back().has_odd_spaces =
        lines_.back().outline.numbers == 0 && (line.starts_with(' ') || contains(trim(line), "  "));
    if (lines_.back().outline.width > 0) filled_ = lines_.size();
    if (line.size() > longest_short_line) {
      std::vector<std::string_view>& tokens = first_tokens_[lines_.size() - 1];
      tokens.resize(std::min<size_t>(lines_.back().outline.width, last_place));
      std::string_view rest = line;
      for (std::string_view& token : tokens) token = take_token(rest);
    }
    start += line.size() + 1;
  }
  for (size_t next = lines_.size(); next-- > 1;) {
    Line& line = lines_[next - 1];
    if (line.outline == lines_[next].outline) line.alike += lines_[next].alike;
  }
}

std::string_view Lines::text(size_t line) const {
  return text_.substr(lines_[line].start, lines_[line].size);
}

std::string_view Lines::token(size_t line, size_t place) const {
  if (place >= outline(line).width) return {};
  std::string_view rest = text(line);
  if (rest.size() > longest_short_line && place < last_place) return first_tokens_.at(line)[place];
  for (; place > 0; --place) take_token(rest);
  return take_token(rest);
}

bool Lines::reads(size_t line, std::string_view wanted) const {
  for (size_t place = 0;; ++place) {
    const std::string_view next = take_token(wanted);
    if (token(line, place) != next) return false;
    if (next.empty()) return true;
  }
}

std::string_view take_token(std::string_view& text) {
  const char* const end = text.data() + text.size();
  const char* first = text.data();
  while (first != end && *first == ' ') ++first;
  const char* last = first;
  while (last != end && *last != ' ') ++last;
  text = {last, end};
  return {first, last};
}

bool looks_like_number(std::string_view token) {
  if (token.starts_with('-')) token.remove_prefix(1);
  if (token.empty() || !is_digit(token.front()) || !is_digit(token.back())) return false;
  bool has_point = false;
  for (const char c : token) {
    if (is_digit(c)) continue;
    if (c != '.' || has_point) return false;
    has_point = true;
  }
  return true;
}

std::optional<Decimal> as_decimal(std::string_view token) {
  constexpr size_t most_digits = 30;
  const bool is_negative = token.starts_with('-');
  if (is_negative) token.remove_prefix(1);
  if (token.empty() || token.size() > most_digits || !looks_like_number(token) ||
      !is_digit(token.front())) {
    return {};
  }
  Decimal number;
  bool is_past_point = false;
  for (const char c : token) {
    if (c == '.') {
      is_past_point = true;
      continue;
    }
    number.units = number.units * 10 + (c - '0');
    ++(is_past_point ? number.decimals : number.whole_digits);
  }
  if (token.front() == '0' && number.whole_digits > 1) return {};
  if (is_negative && number.units == 0) return {};
  if (is_negative) number.units = -number.units;
  return number;
}

std::optional<Int> as_integer(std::string_view token) {
  const std::optional<Decimal> number = as_decimal(token);
  if (!number || number->decimals > 0) return {};
  return number->units;
}

}  // namespace judge::gen::drafting
