#pragma once

/// What a source in C, C++ or Java offers to other code: its types, functions and variables,
/// without what the bodies of its functions hold. This goes by the words alone and expands no
/// macro, so it may explain what a compiler has found, but must never decide a verdict.

#include <cstddef>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace judge::language {

struct Declaration {
  /// A `space` is a namespace or a package. An alias is a `type`, and an enumerator a `variable`.
  enum class Kind { space, type, function, constructor, variable, macro };
  /// From the widest to the narrowest.
  enum class Access { everyone, package, heirs, itself };

  Kind kind = Kind::variable;
  /// Such as "pop", "~Stack" or "operator==".
  std::string name;
  /// The name of the class or namespace that it lies in, without those around that one.
  std::string scope;
  std::string file;
  std::size_t line = 0;
  Access access = Access::everyone;
  /// A function's result or a variable's type. Types are words with spaces between them, and
  /// without what makes no difference to a caller, such as "std ::" or the "const &" of a value.
  std::string type;
  std::vector<std::string> parameters;
  std::size_t default_arguments = 0;
  /// Java's `throws` clause.
  std::string exceptions;
  bool is_member = false;
  /// Whatever lies in a namespace without a name counts as static too.
  bool is_static = false;
  bool is_const = false;
  bool is_deleted = false;
  /// It is a template or is generic, or is a member of such a class.
  bool is_generic = false;
  /// The file that has its body, or empty.
  std::string defined_in;
};

/// Only so much source is read at once, since a declaration takes up to a hundred times the memory
/// of its text.
constexpr std::size_t most_bytes_of_declarations = 2 << 20;

/// The declarations of all the files, with those of the headers first. A definition that has a
/// separate declaration is merged into it.
std::vector<Declaration> declarations_in(const std::vector<File>& files);

}  // namespace judge::language
