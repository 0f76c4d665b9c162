#pragma once

#include <string>

#include "base/files.hpp"
#include "base/units.hpp"

/// Files that take many times their size in memory once they are parsed.
namespace judge::inline base {

constexpr Bytes largest_typed_file = mib(4);

/// As read_file, with a lower limit on the size.
std::string read_file_up_to(const fs::path& path, Bytes largest);

/// A file of settings, in any encoding and with any line ends, as UTF-8 with line feeds.
std::string read_typed_file(const fs::path& path);

}  // namespace judge::inline base
