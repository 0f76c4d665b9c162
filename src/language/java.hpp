#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace judge::language {

/// From this release on, a method may stand outside a class, and main may be an instance method or
/// lack its parameter.
constexpr int java_with_short_mains = 25;

/// The name of the source's public top-level type, which javac wants as the file's name. Empty if
/// it has none.
std::string public_java_type(std::string_view source);

/// Whether its main method stands outside any class. The file's name is then that of the class.
bool is_compact_java(std::string_view source);

/// The name, without its extension, under which javac takes a source that is now called `stem`.
std::string java_file_stem(std::string_view source, const std::string& stem);

/// "course.week1", or empty.
std::string java_package(std::string_view source);

/// The source in that package, or in none if the name is empty. Every line keeps its number.
std::string with_java_package(std::string source, const std::string& name);

enum class JavaMains {
  /// Those that the release which compiled them can start.
  startable,
  /// Those that a newer one could start too.
  all
};

/// The classes with a main method, by their full names: "course.week1.Solver". Those with a static
/// main(String[]) come first.
std::vector<std::string> java_main_classes(const std::vector<File>& compiled,
                                           JavaMains wanted = JavaMains::startable);

/// The release of the JDK that holds this tool, such as 17. It is 0 if the JDK does not say.
int java_release(const fs::path& tool);

}  // namespace judge::language
