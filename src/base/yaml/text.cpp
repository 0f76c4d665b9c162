#include "base/yaml/text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::inline base {
namespace {

constexpr size_t nowhere = std::string_view::npos;

/// yaml-cpp places a scalar at its anchor or its tag, if it has one.
size_t past_properties(std::string_view text, size_t offset) {
  while (offset < text.size() && (text[offset] == '&' || text[offset] == '!')) {
    offset = text.find_first_not_of(" \n", text.find_first_of(" \n", offset));
  }
  return std::min(offset, text.size());
}

bool is_quote_at(std::string_view text, size_t offset) {
  return text.substr(offset, 1).find_first_of("\"'") == 0;
}

size_t closing_quote(std::string_view text, size_t open) {
  const char quote = text[open];
  for (size_t at = open + 1; at < text.size(); ++at) {
    if (quote == '"' ? text[at] == '\\' : text.substr(at, 2) == "''") {
      ++at;
    } else if (text[at] == quote) {
      return at;
    }
  }
  return nowhere;
}

size_t indent_of(std::string_view line) { return line.find_first_not_of(' '); }

bool starts_with_key(std::string_view line) {
  const std::vector<std::string> words = split_words(line);
  const size_t first = !words.empty() && words.front() == "-" ? 1 : 0;
  return words.size() > first && words[first].ends_with(':');
}

}  // namespace

PlainSpaces::PlainSpaces(std::string_view typed) {
  constexpr std::string_view odd_spaces[] = {"\u00A0", "\u2002", "\u2003", "\u2007",
                                             "\u2009", "\u202F", "\u3000"};
  while (!typed.empty()) {
    const auto* odd =
        std::ranges::find_if(odd_spaces, [&](auto space) { return typed.starts_with(space); });
    const bool is_odd = odd != std::end(odd_spaces);
    if (is_odd) replaced_.emplace(text_.size(), *odd);
    text_ += is_odd ? ' ' : typed.front();
    typed.remove_prefix(is_odd ? odd->size() : 1);
  }
}

void PlainSpaces::keep_in_scalar(size_t offset) {
  const auto keep = [&](size_t from, size_t to) {
    kept_.insert(replaced_.lower_bound(from), replaced_.lower_bound(to));
  };
  const std::string_view text = text_;
  offset = past_properties(text, offset);
  if (is_quote_at(text, offset)) keep(offset, closing_quote(text, offset));
  if (text.substr(offset, 1).find_first_of("|>") != 0) return;
  // A block's first line gives its indentation, which is not part of its text.
  size_t indent = nowhere;
  for (size_t end = text.find('\n', offset); end != nowhere;) {
    const size_t start = end + 1;
    end = text.find('\n', start);
    const size_t own = indent_of(text.substr(start, end - start));
    if (indent == nowhere) indent = own;
    if (own < indent) return;
    if (indent < end - start) keep(start + indent, end);
  }
}

std::optional<std::string> PlainSpaces::with_kept_spaces() const {
  if (kept_.empty()) return std::nullopt;
  std::string text;
  size_t copied = 0;
  for (const auto& [at, space] : kept_) {
    text.append(text_, copied, at - copied).append(space);
    copied = at + 1;
  }
  return text.append(text_, copied);
}

bool is_decimal_comma(std::string_view text, size_t offset) {
  if (offset == 0 || offset >= text.size() || text[offset] != ',') return false;
  constexpr std::string_view digits = "0123456789";
  const size_t start = text.find_last_not_of(digits, offset - 1) + 1;
  const std::string_view whole = text.substr(start, offset - start);
  const size_t decimals =
      std::min(text.find_first_not_of(digits, offset + 1), text.size()) - offset - 1;
  return !whole.empty() && decimals > 0 && ((decimals != 3 && decimals != 4) || whole == "0");
}

void refuse_markdown_fence(const std::string& text, const std::string& file) {
  int number = 0;
  for (const std::string& line : split_lines(text)) {
    ++number;
    if (!line.starts_with("```") && !line.starts_with("~~~")) continue;
    throw Error({file, number}, "this line is a Markdown fence, not YAML",
                fmt::format("Keep only what stands between the {} lines.", line.substr(0, 3)));
  }
}

void require_closed_quote(std::string_view text, size_t offset, const std::string& file) {
  offset = past_properties(text, offset);
  if (!is_quote_at(text, offset)) return;
  const size_t close = closing_quote(text, offset);
  if (close != nowhere && !contains(text.substr(offset, close - offset), '\n')) return;

  const size_t line_start = text.rfind('\n', offset) + 1;
  const std::vector<std::string> lines =
      split(text.substr(line_start, close == nowhere ? 0 : close + 1 - line_start), '\n');
  const auto is_swallowed_key = [&](const std::string& line) {
    return indent_of(line) <= lines.front().find_first_not_of(" -") && starts_with_key(line);
  };
  if (close != nowhere && std::none_of(lines.begin() + 1, lines.end(), is_swallowed_key)) return;
  const auto lines_before = std::ranges::count(text.substr(0, offset), '\n');
  throw Error({file, static_cast<int>(lines_before) + 1, static_cast<int>(offset - line_start) + 1},
              "this quote is not closed",
              fmt::format("Add a {} at the end of the value.", text[offset]));
}

}  // namespace judge::inline base
