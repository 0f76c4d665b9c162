#include "checker/lines.hpp"

#include <algorithm>

#include "checker/cursor.hpp"
#include "checker/describe.hpp"

namespace judge::checker {
namespace {

/// Returns the line without its ending and the `ignored` bytes before that.
std::string_view take_line(TokenCursor& cursor, std::string_view ignored) {
  const std::string_view line = cursor.rest().substr(0, cursor.rest().find('\n'));
  cursor.at = std::min(cursor.at + line.size() + 1, cursor.text.size());
  return line.substr(0, line.find_last_not_of(ignored) + 1);
}

}  // namespace

std::optional<Difference> compare_layout(std::string_view answer_text, std::string_view output_text,
                                         Comparison::Lines lines) {
  if (answer_text == output_text) return std::nullopt;
  const bool is_exact = lines == Comparison::Lines::exact;
  const std::string_view ignored = is_exact ? "\r" : " \t\r";
  TokenCursor answer{answer_text};
  TokenCursor output{output_text};
  while (!answer.ended() || !output.ended()) {
    TokenCursor answer_line = answer;
    TokenCursor output_line = output;
    if (is_exact && answer.ended() != output.ended()) return describe_spacing(answer, output);
    const std::string_view expected = take_line(answer, ignored);
    const std::string_view found = take_line(output, ignored);
    if (expected == found) continue;
    const auto same =
        static_cast<size_t>(std::ranges::mismatch(expected, found).in1 - expected.begin());
    answer_line.at += same;
    output_line.at += same;
    return describe_spacing(answer_line, output_line);
  }
  return std::nullopt;
}

}  // namespace judge::checker
