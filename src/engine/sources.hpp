#pragma once

#include <string>
#include <vector>

#include "engine/submission.hpp"
#include "package/language.hpp"

namespace judge {

/// A submission as the compiler will get it.
struct Sources {
  /// Null when it could not be told.
  const Language* language = nullptr;
  /// In UTF-8, and under the names that the language insists on.
  std::vector<File> files;
  /// The names of the files to compile, and of the one that starts the program.
  std::vector<std::string> compiled;
  std::string main;
  /// The stated entry point, if it names a class.
  std::string main_class;
  std::vector<std::string> notes;
  /// What had to be guessed, if anything.
  std::string doubt;
  /// Why it cannot be built. The verdict is then CE.
  std::string refusal;
  /// The refusal is only that no language has its extension.
  bool has_unknown_extension = false;
};

/// Tells the language and the entry point, and undoes what editors do to source files.
/// A file named `main`, or after the problem, settles what would be ambiguous.
Sources prepare_sources(const Submission& submission, const std::vector<Language>& languages,
                        const std::string& problem_id);

/// The remedy for an unknown extension.
std::string known_extensions_remedy(const std::vector<Language>& languages);

}  // namespace judge
