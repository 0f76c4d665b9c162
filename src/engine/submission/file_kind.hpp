#pragma once

#include <string>
#include <string_view>

#include "base/units.hpp"

namespace judge::engine {

bool is_elf(std::string_view content);

/// Why this host cannot run the ELF file, worded to follow its name: "is a shared library, not a
/// program". Empty if it can.
std::string why_elf_cannot_run(std::string_view content);

/// The memory that the ELF file's segments ask for, global arrays included.
Bytes elf_static_size(std::string_view content);

enum class Content {
  text,
  /// It holds nothing, or only white space.
  empty,
  /// It is a document, a picture, an archive or a compiled program.
  known_format,
  /// It is none of those, and may be a program's own data.
  other_binary
};

Content content_of(std::string_view name, std::string_view content);

/// What a file that is plainly not source code is: "a PDF document", "empty". Empty for text.
std::string describe_non_source(std::string_view name, std::string_view content);

}  // namespace judge::engine
