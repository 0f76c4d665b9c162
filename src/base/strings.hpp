#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace judge::inline base {

/// Space, tab, line feed, vertical tab, form feed or carriage return, whatever the locale.
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// Whether the item is among the items, or the part is somewhere in the text.
template <typename Items, typename Item>
bool contains(const Items& items, const Item& item) {
  if constexpr (std::is_convertible_v<const Items&, std::string_view>) {
    return std::string_view(items).find(item) != std::string_view::npos;
  } else {
    return std::find(std::begin(items), std::end(items), item) != std::end(items);
  }
}

template <typename Item>
void append(std::vector<Item>& items, const auto& more) {
  items.insert(items.end(), std::begin(more), std::end(more));
}

/// A vector of the results of applying a function, or a pointer to a member, to each item.
auto transformed(const auto& items, const auto& function) {
  std::vector<std::decay_t<decltype(std::invoke(function, *std::begin(items)))>> results;
  results.reserve(std::size(items));
  for (const auto& item : items) results.push_back(std::invoke(function, item));
  return results;
}

std::string_view trim(std::string_view text);
/// Lowers A-Z only.
std::string to_lower(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Keeps empty parts.
std::vector<std::string> split(std::string_view text, char separator);
std::vector<std::string> split_words(std::string_view text);
/// A final line feed ends the last line and does not start another.
std::vector<std::string> split_lines(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// "1 test", "9,999 tests". The plural adds an s unless it is given.
std::string count_of(std::size_t count, std::string_view noun, std::string_view plural = {});

/// Orders runs of digits by value: "2" before "10".
bool natural_less(std::string_view left, std::string_view right);

/// "Did you mean 'x'?", or nothing if no name is close.
std::string did_you_mean(std::string_view unknown, const std::vector<std::string>& known);
/// The remedy for an unknown name: did_you_mean if a name is close, or else the list of choices.
std::string suggest(std::string_view unknown, const std::vector<std::string>& known);

/// The word, in quotes if a POSIX shell needs them to read it as one literal word.
std::string shell_quote(std::string_view word);

}  // namespace judge::inline base
