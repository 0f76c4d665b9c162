#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace judge::language {

/// The name of the source's public top-level type, which javac wants as the file's name. Empty if
/// it has none.
std::string public_java_type(std::string_view source);

/// The classes with a static main(String[]), by their full names: "course.week1.Solver".
std::vector<std::string> java_main_classes(const std::vector<File>& compiled);

}  // namespace judge::language
