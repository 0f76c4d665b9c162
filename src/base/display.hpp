#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace judge::inline base {

/// Turns bytes into valid UTF-8 that is safe on a terminal. Invalid bytes, text direction overrides
/// and control characters other than line feed and tab are shown as \xNN.
std::string printable(std::string_view bytes);

/// Makes the bytes printable on one line: line feeds and tabs are shown as \n and \t.
std::string printable_line(std::string_view bytes);
/// Shortens the text to at most `size` bytes, and then makes it one printable line.
std::string printable_line(std::string_view bytes, std::size_t size);

/// The text as the content of an HTML element, or of an attribute in double quotes.
std::string as_html(std::string_view text);

/// At most `size` bytes of the text, cut between characters, with "…" after a cut.
std::string shorten(std::string_view text, std::size_t size);

struct ExcerptSize {
  std::size_t lines = 8;
  std::size_t line_bytes = 100;
};

/// The printable lines of `text` around byte `focus`, with a mark wherever something is left out.
std::string excerpt(std::string_view text, std::size_t focus = 0, ExcerptSize size = {});

struct ExcerptParts {
  /// The marks for the lines that were left out at each end. Empty where none were.
  std::string before;
  std::string after;
  std::vector<std::string> lines;
  /// The number that the first of the lines has in the whole text.
  std::size_t first_number = 1;
};

/// Takes apart what `excerpt` wrote. Results store an excerpt as that text alone.
ExcerptParts parts_of_excerpt(std::string_view shown);

/// The terminal columns that printable text takes.
std::size_t display_width(std::string_view text);

}  // namespace judge::inline base
