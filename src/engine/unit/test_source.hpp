#pragma once

/// The teacher's C++ tests were written for some project's folders and build. These functions make
/// them compile here, and keep every line at its number.

#include <string>
#include <vector>

#include "base/files.hpp"
#include "package/unit_tests.hpp"

namespace judge::engine {

/// The names, without folders, of the files that it includes. "*" stands for a name that a macro
/// gives.
std::vector<std::string> includes_of(const File& file);

/// The file, and those of `pool` that it may include, directly or not.
std::vector<File> with_its_includes(const File& file, const std::vector<File>& pool);

/// The file with no folder in the name of a student's header, with no include of a single-header
/// framework, and with its `main` out of the adapter's way.
File adapted(File file, const package::UnitTests& tests);

/// The source with the optimiser turned off after its last include. That halves the time to compile
/// it, and what a student's header defines is still optimised as a student's source is.
File unoptimised(File source);

}  // namespace judge::engine
