#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/doubt.hpp"
#include "engine/submission/submission.hpp"
#include "language/language.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// A submission as the compiler will get it.
struct Sources {
  /// Null if the language could not be determined.
  const Language* language = nullptr;
  /// In UTF-8, and under the names that the language insists on.
  std::vector<File> files;
  /// The names of the files to compile, and of the one that starts the program.
  std::vector<std::string> compiled;
  std::string main;
  /// The stated entry point, if it names a class.
  std::string main_class;
  std::vector<std::string> notes;
  /// What had to be guessed. It matters only if the program is rejected.
  std::vector<Doubt> doubts;
  /// Why it cannot be built. The verdict is then CE.
  std::string refusal;
  /// Whether the only reason for the refusal is that no language has the file's extension.
  bool has_unknown_extension = false;
  /// What the working folder holds when a run starts.
  std::vector<File> data;
  /// The names of the files that the package added.
  std::vector<std::string> included;
  /// The included files that must not be quoted to a student: the driver, and the code that only it
  /// uses.
  std::vector<std::string> hidden;
  /// The submission's own main file, where `main` is the package's driver.
  std::string own_main;
  /// The name that a file was handed in under, by its name in `files`, where the two differ.
  std::map<std::string, std::string> handed_in_as;
  /// Options for the compiler, which come after the language's own.
  std::vector<std::string> options;
  /// The problem's, if it has any. They are built with `files`, and are not among them.
  std::shared_ptr<const package::UnitTests> unit_tests;
};

bool compiles(const Language& language, const std::string& name);

/// Whether the file is a source in the submission's language, or a header.
bool holds_code(const Sources& sources, const File& file);

/// Whether it is C or C++.
bool has_headers(const Language* language);

/// Whether it is C, C++ or Java, whose declarations and compilers' messages judge can read.
bool has_declarations(const Language& language);

/// Whether a run starts from the main source file itself, as in Python.
bool runs_from_source(const Language& language);

/// Whether two files cannot both be in one folder: "a" clashes with "a" and with "a/b".
bool names_clash(std::string_view first, std::string_view second);

/// Adds those of `more` whose names clash with no file that is there.
void add_where_free(std::vector<File>& files, const std::vector<File>& more);

/// Puts the file in the place of any whose name clashes with its own.
void put_over(std::vector<File>& files, const File& file);

/// Renames a file for the compiler. Messages still use the name that it was handed in under.
void rename_source(Sources& sources, std::string old, const std::string& name);

/// Whether it lies below a folder named test or tests.
bool is_in_test_folder(const std::string& name);

/// Determines the language and the entry point, and undoes what editors do to source files. Where
/// either is ambiguous, a file named `main` or named after the problem decides. Sources that are
/// not Unicode are read in `encoding`, which is guessed if it is empty.
Sources prepare_sources(const Submission& submission, const std::vector<Language>& languages,
                        const std::string& problem_id, const std::string& encoding = {});

/// Like prepare_sources, for code that the package's own code calls. No entry point is chosen, and
/// `main` is only the first source or header. A submission of headers alone is taken to be in the
/// `usual` language, and `compiled` is then empty. A source that one of the headers includes is
/// also left out of `compiled`.
Sources prepare_library(const Submission& submission, const std::vector<Language>& languages,
                        const Language& usual, const std::string& encoding);

/// The remedy for an unknown extension.
std::string known_extensions_remedy(const std::vector<Language>& languages);

}  // namespace judge::engine
