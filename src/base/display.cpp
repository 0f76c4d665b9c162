#include "base/display.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "base/units.hpp"

namespace judge::inline base {
namespace {

constexpr std::string_view ellipsis = "…";

bool is_control(char32_t c) {
  if (c == '\n' || c == '\t') return false;
  const bool reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || reorders;
}

size_t line_start(std::string_view text, size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

size_t count_lines(std::string_view text) {
  const auto ends = static_cast<size_t>(std::count(text.begin(), text.end(), '\n'));
  return ends + (text.empty() || text.ends_with('\n') ? 0 : 1);
}

}  // namespace

std::string printable(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const CodePoint point = first_code_point(bytes);
    const std::string_view character = bytes.substr(0, std::max<size_t>(point.size, 1));
    if (point.size > 0 && !is_control(point.value)) {
      text += character;
    } else {
      for (const char c : character)
        text += fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
    }
    bytes.remove_prefix(character.size());
  }
  return text;
}

std::string printable_line(std::string_view bytes) {
  return replace_all(replace_all(printable(bytes), "\n", "\\n"), "\t", "\\t");
}

std::string printable_line(std::string_view bytes, std::size_t size) {
  return printable_line(shorten(bytes, size));
}

std::string shorten(std::string_view text, std::size_t size) {
  if (text.size() <= size) return std::string(text);
  return std::string(text.substr(0, character_start(text, size))).append(ellipsis);
}

std::string as_html(std::string_view text) {
  constexpr std::string_view special = "&<>\"";
  constexpr std::string_view entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
  std::string html;
  for (const char& c : text) {
    const size_t place = special.find(c);
    html += place == std::string_view::npos ? std::string_view(&c, 1) : entities[place];
  }
  return html;
}

std::string excerpt(std::string_view text, std::size_t focus, ExcerptSize size) {
  focus = std::min(focus, text.size());
  const size_t focus_line = line_start(text, focus);
  const size_t column = focus - focus_line;
  size_t start = focus_line;
  for (size_t before = 0; before < size.lines / 2 && start > 0; ++before) {
    start = line_start(text, start - 1);
  }

  std::string shown;
  if (start > 0) {
    shown = fmt::format("{} ({} before)\n", ellipsis,
                        count_of(count_lines(text.substr(0, start)), "line"));
  }
  for (size_t lines = 0; lines < size.lines && start < text.size(); ++lines) {
    const size_t end = std::min(text.find('\n', start), text.size());
    std::string_view line = text.substr(start, end - start);
    if (start == focus_line && line.size() > size.line_bytes && column > size.line_bytes / 2) {
      line.remove_prefix(character_start(line, column - size.line_bytes / 2));
      shown += ellipsis;
    }
    shown += printable(shorten(line, size.line_bytes));
    if (end < text.size()) shown += '\n';
    start = end + 1;
  }
  if (start < text.size()) {
    shown +=
        fmt::format("{} ({})\n", ellipsis, count_of(count_lines(text.substr(start)), "more line"));
  }
  return shown;
}

ExcerptParts parts_of_excerpt(std::string_view shown) {
  const std::string opening = fmt::format("{} (", ellipsis);
  ExcerptParts parts{.lines = split_lines(shown)};
  std::vector<std::string>& lines = parts.lines;
  if (!lines.empty() && lines.front().starts_with(opening) && lines.front().ends_with(" before)")) {
    const std::string count = split(lines.front().substr(opening.size()), ' ').front();
    parts.first_number +=
        static_cast<size_t>(parse_integer(replace_all(count, ",", "")).value_or(0));
    parts.before = lines.front();
    lines.erase(lines.begin());
  }
  if (!lines.empty() && lines.back().starts_with(opening) && lines.back().ends_with(")")) {
    parts.after = lines.back();
    lines.pop_back();
  }
  return parts;
}

std::size_t display_width(std::string_view text) {
  size_t width = 0;
  while (!text.empty()) {
    const CodePoint point = first_code_point(text);
    const auto value = static_cast<utf8proc_int32_t>(point.value);
    width += point.size <= 1 ? 1 : static_cast<size_t>(utf8proc_charwidth(value));
    text.remove_prefix(std::max<size_t>(point.size, 1));
  }
  return width;
}

}  // namespace judge::inline base
