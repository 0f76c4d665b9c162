#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "language/scanner.hpp"

/// Small mistakes in a source text. They are made from its tokens alone, so some do not compile.
namespace judge::authoring::mutants {

using language::Syntax;

/// For C, C++, Java and Python files, headers too.
std::optional<Syntax> syntax_of(std::string_view file_name);

struct Edit {
  std::size_t offset = 0;
  std::size_t size = 0;
  std::string text;
};

struct Mutation {
  /// The first is the mistake. Any others keep the rest of the program in step with it.
  std::vector<Edit> edits;
  /// "'<' becomes '<='".
  std::string change;
};

/// Lists the mutations in the order of the source. No two give the same text, and none changes the
/// line numbers.
std::vector<Mutation> mutations_of(std::string_view source, Syntax syntax);

std::string mutated(std::string_view source, const Mutation& mutation);

}  // namespace judge::authoring::mutants
