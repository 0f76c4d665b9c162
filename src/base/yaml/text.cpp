#include "base/yaml/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::inline base {
namespace {

constexpr size_t nowhere = std::string_view::npos;

/// The bytes of the typographic space that the text starts with, or 0.
size_t odd_space_size(std::string_view text) {
  for (const std::string_view space :
       {"\u00A0", "\u2002", "\u2003", "\u2007", "\u2009", "\u202F", "\u3000"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

/// Whether `next` is a quote that opens a value, after this start of its line.
bool opens_quote(std::string_view before, char next) {
  if (next != '"' && next != '\'') return false;
  // Trimming the left too would take quadratic time on a line of spaces and quotes.
  const std::string_view start = before.substr(0, before.find_last_not_of(" \t") + 1);
  if (start.empty() || contains(std::string_view("[{,"), start.back())) return true;
  return is_space(before.back()) && (start.back() == ':' || start.back() == '-');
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

bool starts_block_scalar(std::string_view line) {
  const std::vector<std::string> words = split_words(line.substr(0, line.find(" #")));
  if (words.size() < 2) return false;
  const std::string& last = words.back();
  const std::string& before = words[words.size() - 2];
  return (last[0] == '|' || last[0] == '>') &&
         last.find_first_not_of("+-123456789", 1) == nowhere &&
         (before.ends_with(':') || before == "-");
}

/// Moves at most `most` spaces of any kind off the start of the line, and counts them.
size_t take_indent(std::string_view& line, size_t most) {
  size_t indent = 0;
  for (; indent < most; ++indent) {
    const size_t size = line.starts_with(' ') ? 1 : odd_space_size(line);
    if (size == 0) break;
    line.remove_prefix(size);
  }
  return indent;
}

std::string plain_outside_quotes(std::string_view line) {
  std::string plain;
  while (!line.empty()) {
    const size_t space = odd_space_size(line);
    size_t size = std::max<size_t>(space, 1);
    if (opens_quote(plain, line.front()))
      size = std::min(closing_quote(line, 0), line.size() - 1) + 1;
    plain += space > 0 ? " " : line.substr(0, size);
    line.remove_prefix(size);
  }
  return plain;
}

}  // namespace

std::string with_plain_spaces(std::string_view text) {
  std::vector<std::string> lines = split(text, '\n');
  // Inside a block scalar: the column of its key, and the indentation of its content.
  std::optional<size_t> block_column;
  size_t content_indent = nowhere;
  for (std::string& line : lines) {
    std::string_view rest = line;
    const size_t indent = take_indent(rest, content_indent);
    if (block_column && (indent > *block_column || trim(rest).empty())) {
      if (content_indent == nowhere && !trim(rest).empty()) content_indent = indent;
      line = std::string(indent, ' ').append(rest);
      continue;
    }
    line = plain_outside_quotes(line);
    content_indent = nowhere;
    block_column.reset();
    if (!starts_block_scalar(line)) continue;
    block_column = starts_with_key(line) ? line.find_first_not_of(" -") : indent_of(line);
  }
  return join(lines, "\n");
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
  // An anchor may stand before the value.
  if (offset < text.size() && text[offset] == '&') {
    offset = text.find_first_not_of(" \n", text.find_first_of(" \n", offset));
  }
  if (offset >= text.size() || (text[offset] != '"' && text[offset] != '\'')) return;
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
