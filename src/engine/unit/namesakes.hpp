#pragma once

/// A teacher's test files may come from several projects, and so use the same names: for files, for
/// cases and for helpers.

#include <string>
#include <vector>

#include "package/unit_tests.hpp"

namespace judge::engine {

/// Makes the names printable and different. If two files with cases have one name, every case
/// begins with its folder. A name that several files still have begins with its file instead, and
/// one that a file has several times gets a number.
std::vector<package::UnitCase> with_distinct_names(std::vector<package::UnitCase> cases);

/// For each name that two of the side's C++ tests define differently, a sentence that says so. The
/// linker keeps one definition for both.
std::vector<std::string> conflicting_definitions(const package::UnitSide& side);

}  // namespace judge::engine
