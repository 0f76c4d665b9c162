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

/// Adapts a test file. Folders are removed from its includes of the student's headers, its include
/// of a single-header framework is dropped, and its `main` is put out of the adapter's way.
File adapted(File file, const package::UnitTests& tests);

/// The source with the optimiser turned off after its last include, which halves the time to
/// compile it. Code in the student's headers comes before that, and so is still optimised.
File unoptimised(File source);

}  // namespace judge::engine
