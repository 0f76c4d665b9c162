#pragma once

// The kinds of line that compilers and linkers write.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include "language/compiler_log.hpp"

namespace judge::language {

using MessageKind = CompilerMessage::Kind;

/// How Python starts the line that names a file.
constexpr std::string_view python_place = "  File \"";

struct SourcePlace {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;

  /// The compiler is given the program's files by relative paths.
  bool is_in_library() const { return file.starts_with('/') || file.starts_with('<'); }
  bool is_in_program() const { return line > 0 && !is_in_library(); }
};

/// A line of the form "a.c:7:12: error: text".
struct Heading {
  SourcePlace place;
  /// Empty for a note.
  std::optional<MessageKind> kind;
  /// The rest of the line, from the colon that follows the place.
  std::string rest;
};

/// The number that the text starts with, or 0.
std::size_t leading_number(std::string_view text);

std::optional<Heading> read_heading(const std::string& line);

/// Reads a line that tells how the compiler came to the next message, such as "In file included
/// from". Returns its place, which is blank if the line names none. Returns nothing for any other
/// kind of line.
std::optional<SourcePlace> read_trail(std::string_view line);

/// Whether the line only counts the messages, or says that the tool gave up.
bool is_closing_remark(const std::string& line);

/// The linker's complaint, without the names of its temporary files. Empty for any other line.
std::string linker_complaint(const std::string& line);

}  // namespace judge::language
