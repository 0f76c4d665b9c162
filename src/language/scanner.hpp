#pragma once

// The one reader of source code. It tells comments and strings from code, and parses nothing. It
// accepts any bytes, and takes time in proportion to their number.

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

namespace judge::language {

/// `c` stands for C++ too.
enum class Syntax { c, java, python, rust, go, javascript, pascal };

/// Tells the syntax by the extension. A file of any other language is read as C, which most of them
/// resemble.
Syntax syntax_of(const std::filesystem::path& file);

struct Token {
  /// A line that a backslash continues has no `line_end`.
  enum class Kind { line_end, comment, string, word, number, symbol };

  Kind kind = Kind::line_end;
  /// A part of the source. A string has its prefix and its quotes.
  std::string_view text;
  std::size_t offset = 0;

  std::size_t end() const { return offset + text.size(); }
  /// Whether the token is one of the words or symbols in `choices`, which are separated by spaces.
  bool is(std::string_view choices) const;
  /// What stands between a string's quotes, with its escapes as they are written.
  std::string_view content() const;
};

/// The first token at or after `offset`, which must not lie in the middle of a token.
std::optional<Token> next_token(std::string_view source, std::size_t offset, Syntax syntax);

/// The tokens of one line without its comments. It is never empty.
using Line = std::span<const Token>;

/// From the start of its first token to the end of its last.
std::string_view text_of(Line line);

void for_each_line(std::string_view source, Syntax syntax, const std::function<void(Line)>& visit);

/// Like for_each_line, but skips code for the author's own machine, such as that under `#ifdef
/// LOCAL`.
void for_each_live_line(std::string_view source, Syntax syntax,
                        const std::function<void(Line)>& visit);

}  // namespace judge::language
