// Most outputs are nearly the same bytes as the answer. So the texts are not cut into tokens. They
// are compared as memory, and only a byte that differs is looked at, to see whether it matters.

#include "checker/compare.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "checker/cursor.hpp"
#include "checker/tolerance.hpp"

namespace judge::checker {
namespace {

using Word = std::uint64_t;

Word load_word(const char* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

size_t leading_zero_bytes(Word word) {
  constexpr bool low_first = std::endian::native == std::endian::little;
  return static_cast<size_t>(low_first ? std::countr_zero(word) : std::countl_zero(word)) / 8;
}

size_t common_prefix_size(std::string_view left, std::string_view right) {
  // Differences tend to be either close together or very rare. So this compares a word at a time at
  // first, and switches to memcmp once a whole block has been equal.
  constexpr size_t block = 512;
  const size_t size = std::min(left.size(), right.size());
  size_t at = 0;
  while (at + sizeof(Word) <= size) {
    const Word changed = load_word(&left[at]) ^ load_word(&right[at]);
    if (changed != 0) return at + leading_zero_bytes(changed);
    at += sizeof(Word);
    if (at == block) {
      while (at + block <= size && std::memcmp(&left[at], &right[at], block) == 0) at += block;
    }
  }
  while (at < size && left[at] == right[at]) ++at;
  return at;
}

/// Moves both cursors on within the token for as long as they match, ignoring letter case. Returns
/// whether they moved.
bool skip_case_change(TokenCursor& answer, TokenCursor& output) {
  const size_t start = answer.at;
  while (answer.on_token() && !output.ended() &&
         fold_case(answer.text[answer.at]) == fold_case(output.text[output.at])) {
    ++answer.at;
    ++output.at;
  }
  return answer.at != start;
}

/// Moves over one line, and returns it without its line feed and any `ignored` bytes at its end.
std::string_view take_line(TokenCursor& cursor, std::string_view ignored) {
  const std::string_view line = cursor.rest().substr(0, cursor.rest().find('\n'));
  cursor.at = std::min(cursor.at + line.size() + 1, cursor.text.size());
  return line.substr(0, line.find_last_not_of(ignored) + 1);
}

/// For texts with the same tokens: the first place where their lines are laid out differently.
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

}  // namespace

std::optional<Difference> compare(std::string_view answer_text, std::string_view output_text,
                                  const Comparison& comparison) {
  if (comparison.lines != Comparison::Lines::free) {
    const auto in_tokens = compare(answer_text, output_text, {.case_sensitive = true});
    return in_tokens ? in_tokens : compare_layout(answer_text, output_text, comparison.lines);
  }
  TokenCursor answer{answer_text};
  TokenCursor output{output_text};
  while (true) {
    const size_t same = common_prefix_size(answer.rest(), output.rest());
    answer.at += same;
    output.at += same;
    if (answer.ended() && output.ended()) return std::nullopt;

    // What came before matched, so either both cursors follow a token's byte or neither does.
    const bool between_tokens = answer.after_token() ? !answer.on_token() && !output.on_token()
                                                     : !answer.on_token() || !output.on_token();
    if (between_tokens) {
      const TokenCursor answer_space = answer;
      const TokenCursor output_space = output;
      answer.skip_space();
      output.skip_space();
      if (answer.ended() != output.ended()) return describe_tokens(answer, output, comparison);
      if (comparison.space_change_sensitive) return describe_spacing(answer_space, output_space);
    } else if (comparison.case_sensitive || !skip_case_change(answer, output)) {
      answer.rewind_token();
      output.rewind_token();
      const TokenCursor answer_token = answer;
      const TokenCursor output_token = output;
      if (!within_tolerance(answer.take_token(), output.take_token(), comparison)) {
        return describe_tokens(answer_token, output_token, comparison);
      }
    }
  }
}

}  // namespace judge::checker
