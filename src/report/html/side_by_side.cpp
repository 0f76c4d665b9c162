#include "report/html/side_by_side.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "base/units.hpp"

namespace judge::report {
namespace {

/// What excerpt() wrote, taken apart again.
struct ParsedExcerpt {
  std::optional<ShownLine> before;
  std::optional<ShownLine> after;
  std::vector<std::string> lines;
  size_t first_number = 1;
};

ShownLine gap_line(const std::string& text) { return {.spans = {{text}}, .is_gap = true}; }

ParsedExcerpt parse_excerpt(std::string_view text) {
  constexpr std::string_view opening = "… (";
  ParsedExcerpt parsed{.lines = split_lines(text)};
  std::vector<std::string>& lines = parsed.lines;
  if (!lines.empty() && lines.front().starts_with(opening) && lines.front().ends_with(" before)")) {
    const std::string count = split(lines.front().substr(opening.size()), ' ').front();
    parsed.first_number +=
        static_cast<size_t>(parse_integer(replace_all(count, ",", "")).value_or(0));
    parsed.before = gap_line(lines.front());
    lines.erase(lines.begin());
  }
  if (!lines.empty() && lines.back().starts_with(opening) && lines.back().ends_with(")")) {
    parsed.after = gap_line(lines.back());
    lines.pop_back();
  }
  return parsed;
}

/// `others` is empty where the other side's line is not known.
ShownLine mark_words(std::string_view line, const std::optional<std::vector<std::string>>& others) {
  ShownLine shown;
  for (size_t word = 0; !line.empty();) {
    const bool is_blank = is_space(line.front());
    size_t size = 1;
    while (size < line.size() && is_space(line[size]) == is_blank) ++size;
    const std::string_view text = line.substr(0, size);
    const bool differs = !is_blank && others && (word >= others->size() || (*others)[word] != text);
    if (shown.spans.empty() || shown.spans.back().differs != differs) {
      shown.spans.push_back({.differs = differs});
    }
    shown.spans.back().text += text;
    if (!is_blank) ++word;
    line.remove_prefix(size);
  }
  return shown;
}

std::optional<ShownLine> line_against(const ParsedExcerpt& own, const ParsedExcerpt& other,
                                      size_t index) {
  if (index >= own.lines.size()) return {};
  std::optional<std::vector<std::string>> others;
  if (index < other.lines.size()) {
    others = split_words(other.lines[index]);
  } else if (!other.after) {
    others.emplace();
  }
  return mark_words(own.lines[index], others);
}

bool has_marks(const std::optional<ShownLine>& line) {
  return line && std::ranges::any_of(line->spans, &ShownLine::Span::differs);
}

}  // namespace

std::vector<LinePair> side_by_side(std::string_view expected, std::string_view actual) {
  const ParsedExcerpt left = parse_excerpt(expected);
  const ParsedExcerpt right = parse_excerpt(actual);
  std::vector<LinePair> pairs;
  if (left.before || right.before) pairs.push_back({0, left.before, right.before});
  for (size_t index = 0; index < std::max(left.lines.size(), right.lines.size()); ++index) {
    LinePair pair{left.first_number + index, line_against(left, right, index),
                  line_against(right, left, index)};
    pair.differs = has_marks(pair.expected) || has_marks(pair.actual);
    pairs.push_back(std::move(pair));
  }
  if (left.after || right.after) pairs.push_back({0, left.after, right.after});
  return pairs;
}

}  // namespace judge::report
