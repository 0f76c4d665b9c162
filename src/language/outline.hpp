#pragma once

#include <set>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "language/scanner.hpp"

namespace judge::language {

/// What a source's words suggest about its role in a program. It is only a guess, since nothing is
/// parsed.
struct Outline {
  /// A script counts if it calls main(), and a Pascal source if it is a `program`.
  bool defines_main = false;
  bool reads_input = false;
  /// Whether it includes or imports a test framework.
  bool is_unit_test = false;
  /// The last parts of the names in #include "...".
  std::set<std::string> includes;
  /// The words on its lines that import, and the parts of the paths on them.
  std::set<std::string> imports;
  /// The imports that name a module and not something in it, such as `a` in "from a import b".
  std::set<std::string> modules;
};

Outline outline_of(std::string_view source, Syntax syntax);
/// The file's name gives the syntax.
Outline outline_of(const File& source);

}  // namespace judge::language
