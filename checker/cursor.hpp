#pragma once

#include <cstddef>
#include <string_view>

#include "base/strings.hpp"
#include "checker/compare.hpp"

namespace judge::checker {

/// A place in a text of tokens.
struct TokenCursor {
  std::string_view text;
  std::size_t at = 0;

  bool ended() const { return at == text.size(); }
  std::string_view rest() const { return {text.data() + at, text.size() - at}; }
  bool on_token() const { return !ended() && !is_space(text[at]); }
  bool after_token() const { return at > 0 && !is_space(text[at - 1]); }

  void skip_space() {
    while (!ended() && is_space(text[at])) ++at;
  }
  void rewind_space() {
    while (at > 0 && is_space(text[at - 1])) --at;
  }
  void rewind_token() {
    while (after_token()) --at;
  }

  /// Moves over the rest of the token, and returns it.
  std::string_view take_token() {
    const std::size_t start = at;
    while (on_token()) ++at;
    return {text.data() + start, at - start};
  }
};

constexpr char fold_case(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// Describes two tokens that do not match. Each cursor must be at the start of its token, or at the
/// end of its text.
Difference describe_tokens(TokenCursor answer, TokenCursor output, const Comparison& comparison);

/// Describes two runs of whitespace that differ. Each cursor must be at the first differing byte.
Difference describe_spacing(TokenCursor answer, TokenCursor output);

}  // namespace judge::checker
