// Puts a difference into words.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "checker/cursor.hpp"
#include "checker/tolerance.hpp"

namespace judge::checker {
namespace {

constexpr size_t shown_token_bytes = 32;

struct Position {
  size_t line = 1;
  size_t tokens_before = 0;
};

Position position_of(TokenCursor cursor) {
  const std::string_view before = cursor.text.substr(0, cursor.at);
  Position position{.line = 1 + static_cast<size_t>(std::ranges::count(before, '\n'))};
  TokenCursor line{before, before.rfind('\n') + 1};
  for (line.skip_space(); !line.ended(); line.skip_space()) {
    line.take_token();
    ++position.tokens_before;
  }
  return position;
}

std::string token_place(TokenCursor cursor) {
  const Position position = position_of(cursor);
  return fmt::format("line {}, token {}", position.line, position.tokens_before + 1);
}

/// Whether the start of a token must be left out to show the byte at `focus`.
bool is_far_in(size_t focus) { return focus + 4 > shown_token_bytes; }

std::string quote_around(std::string_view token, size_t focus = 0) {
  const size_t start = is_far_in(focus) ? character_start(token, focus - shown_token_bytes / 2) : 0;
  const std::string shown = printable_line(token.substr(start), shown_token_bytes);
  return fmt::format("'{}{}'", start > 0 ? "…" : "", replace_all(shown, "\\x0D", "\\r"));
}

/// "U+0065 U+0301", for the first few characters.
std::string code_points(std::string_view text) {
  constexpr size_t most_named = 4;
  std::vector<std::string> names;
  while (!text.empty() && names.size() < most_named) {
    const CodePoint point = first_code_point(text);
    names.push_back(fmt::format("U+{:04X}", std::uint32_t{point.value}));
    text.remove_prefix(point.size);
  }
  return join(names, " ") + (text.empty() ? "" : " …");
}

/// Names the characters that differ at the start of two texts, if the eye may miss the difference:
/// a combining accent, a no-break space, a letter of another alphabet, or an O for a 0. Otherwise
/// the result is empty.
std::string name_characters(std::string_view expected, std::string_view found) {
  // Bytes that are not UTF-8 are already shown as numbers.
  if (!is_utf8(expected) || !is_utf8(found)) return {};
  const auto shared = static_cast<size_t>(
      std::mismatch(expected.rbegin(), expected.rend(), found.rbegin(), found.rend()).first -
      expected.rbegin());
  for (std::string_view* text : {&expected, &found}) {
    size_t end = text->size() - shared;
    while (end < text->size() && character_start(*text, end) != end) ++end;
    *text = text->substr(0, end);
  }
  const std::string both = std::string(expected).append(found);
  const auto are_among = [&](std::string_view alike) {
    return expected.size() == found.size() && both.find_first_not_of(alike) == std::string::npos;
  };
  if (are_among("0Oo") || are_among("1lI|")) {
    const auto name = [](char c) {
      const std::string_view kind = is_digit(c) ? "digit"
                                    : c == '|'  ? "bar"
                                    : c >= 'a'  ? "small letter"
                                                : "capital";
      return fmt::format("the {} {}", kind, c);
    };
    return fmt::format("is {}, not {}", name(found.front()), name(expected.front()));
  }
  if (std::ranges::none_of(both, [](char c) { return (c & 0x80) != 0; })) return {};
  if (found.empty()) return fmt::format("should be {}, which is missing", code_points(expected));
  if (expected.empty()) return fmt::format("is {}, which is extra", code_points(found));
  return fmt::format("is {}, not {}", code_points(found), code_points(expected));
}

/// A remark on a difference that quoting the two tokens might not make plain, or nothing. They
/// first differ at byte `focus`.
std::string remark_on(std::string_view expected, std::string_view found, size_t focus,
                      const Comparison& comparison) {
  if (std::ranges::equal(expected, found, {}, fold_case, fold_case)) return "letter case matters";

  const bool by_value = comparison.absolute_tolerance || comparison.relative_tolerance;
  if (const auto expected_value = by_value ? parse_float_token(expected) : std::nullopt) {
    const std::optional<double> found_value = parse_float_token(found);
    if (!found_value) return "not a number";
    const double error = std::abs(*found_value - *expected_value);
    return std::isfinite(error) ? fmt::format("off by {:.3g}", error) : "";
  }

  if (!is_utf8(expected) && is_utf8(found)) return "the answer is not saved as UTF-8";
  const size_t start = std::min(character_start(found, focus), character_start(expected, focus));
  const size_t character = 1 + count_characters(found.substr(0, start));
  const std::string names = name_characters(expected.substr(start), found.substr(start));
  if (!names.empty()) return fmt::format("character {} {}", character, names);
  return is_far_in(focus) ? fmt::format("at character {}", character) : "";
}

std::string_view space_around(TokenCursor cursor) {
  cursor.rewind_space();
  const size_t start = cursor.at;
  cursor.skip_space();
  return cursor.text.substr(start, cursor.at - start);
}

std::string space_in_words(std::string_view space, size_t focus) {
  if (space.empty()) return "nothing";
  if (space == "\n") return "a line break";
  if (space.find_first_not_of(' ') == std::string_view::npos) {
    return count_of(space.size(), "space");
  }
  return quote_around(space, focus);
}

Difference difference_at(size_t answer_offset, size_t output_offset, const std::string& words,
                         const std::string& remark = "") {
  return {answer_offset, output_offset, remark.empty() ? words : words + " (" + remark + ")",
          words};
}

}  // namespace

Difference describe_tokens(TokenCursor answer, TokenCursor output, const Comparison& comparison) {
  const std::string_view expected = TokenCursor(answer).take_token();
  const std::string_view found = TokenCursor(output).take_token();
  if (found.empty()) {
    return difference_at(
        answer.at, output.at,
        fmt::format("{}: expected {}, but the output {}", token_place(answer),
                    quote_around(expected), trim(output.text).empty() ? "is empty" : "ends"));
  }
  if (expected.empty()) {
    return difference_at(
        answer.at, output.at,
        fmt::format("{}: expected {}, found {}", token_place(output),
                    trim(answer.text).empty() ? "no output" : "the end of the output",
                    quote_around(found)));
  }

  const auto same = [&](char left, char right) {
    return comparison.case_sensitive ? left == right : fold_case(left) == fold_case(right);
  };
  const auto focus =
      static_cast<size_t>(std::ranges::mismatch(expected, found, same).in1 - expected.begin());
  return difference_at(answer.at + focus, output.at + focus,
                       fmt::format("{}: expected {}, found {}", token_place(output),
                                   quote_around(expected, focus), quote_around(found, focus)),
                       remark_on(expected, found, focus, comparison));
}

Difference describe_spacing(TokenCursor answer, TokenCursor output) {
  TokenCursor start = output;
  start.rewind_space();
  const size_t focus = output.at - start.at;
  const Position position = position_of(start);
  const std::string place =
      start.at == 0 ? "line 1, at the start"
                    : fmt::format("line {}, after token {}", position.line, position.tokens_before);
  return difference_at(
      answer.at, output.at,
      fmt::format("{}: expected {}, found {}", place, space_in_words(space_around(answer), focus),
                  space_in_words(space_around(output), focus)),
      "spacing matters");
}

}  // namespace judge::checker
