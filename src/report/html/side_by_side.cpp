#include "report/html/side_by_side.hpp"

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::report {
namespace {

std::optional<ShownLine> gap_line(const std::string& text) {
  if (text.empty()) return std::nullopt;
  return ShownLine{.spans = {{text}}, .is_gap = true};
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

std::optional<ShownLine> line_against(const ExcerptParts& own, const ExcerptParts& other,
                                      size_t index) {
  if (index >= own.lines.size()) return {};
  std::optional<std::vector<std::string>> others;
  if (index < other.lines.size()) {
    others = split_words(other.lines[index]);
  } else if (other.after.empty()) {
    others.emplace();
  }
  return mark_words(own.lines[index], others);
}

bool has_marks(const std::optional<ShownLine>& line) {
  return line && std::ranges::any_of(line->spans, &ShownLine::Span::differs);
}

}  // namespace

std::vector<LinePair> side_by_side(std::string_view expected, std::string_view actual) {
  const ExcerptParts left = parts_of_excerpt(expected);
  const ExcerptParts right = parts_of_excerpt(actual);
  std::vector<LinePair> pairs;
  if (!left.before.empty() || !right.before.empty()) {
    pairs.push_back({0, gap_line(left.before), gap_line(right.before)});
  }
  for (size_t index = 0; index < std::max(left.lines.size(), right.lines.size()); ++index) {
    LinePair pair{left.first_number + index, line_against(left, right, index),
                  line_against(right, left, index)};
    pair.differs = has_marks(pair.expected) || has_marks(pair.actual);
    pairs.push_back(std::move(pair));
  }
  if (!left.after.empty() || !right.after.empty()) {
    pairs.push_back({0, gap_line(left.after), gap_line(right.after)});
  }
  return pairs;
}

}  // namespace judge::report
