#pragma once

/// This library knows programming languages. It describes languages and test frameworks as data,
/// finds their tools on this host, and reads source code and compilers' logs. It never compiles or
/// runs a submission; the engine does that with the commands that are described here.
///
/// Most of it only works on text in memory. To find a toolchain it reads PATH and the installed
/// tools' files, notes the time, and may run a language's `locate` command outside the sandbox. It
/// writes no files, uses no network and prints nothing. The folder adapters/ is different: its
/// files are embedded as text, and run in the sandbox with a problem's unit tests.

#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/yaml/yaml.hpp"

namespace judge::language {

using Command = std::vector<std::string>;

/// Advice that is shown when a rejected program's source, or its compiler's log, holds a text.
struct Hint {
  std::string text;
  std::string advice;

  bool operator==(const Hint&) const = default;
};

/// Advice on one message of a compiler.
struct MessageHint {
  /// The line that says what is wrong must hold one of these.
  std::vector<std::string> when;
  /// If there are any, the whole message with its quoted source must hold one of these too.
  std::vector<std::string> with;
  std::string say;

  bool operator==(const MessageHint&) const = default;
};

/// The tools that can explain a rejected program. `native` stands for those of GCC.
enum class Instruments { none, native, python, java };

/// How to build and run one language. docs/student/languages.md explains each field.
struct Language {
  std::string id;
  std::string name;
  std::vector<std::string> extensions;
  std::vector<std::string> also_compiles;
  std::string package;
  Command compile;
  std::vector<std::string> warning_flags;
  std::vector<std::string> ignored_warnings;
  std::vector<std::string> precompile;
  std::vector<std::string> search_flags;
  Command run;
  Command locate;
  Command version;
  std::vector<std::string> folders;
  std::vector<std::string> environment;
  std::vector<File> support_files;
  double time_factor = 1;
  Bytes runtime_memory;
  bool may_fork = false;
  /// Whether the interpreter can start once and be forked for each run.
  bool starts_warm = false;
  bool java_classes = false;
  std::vector<std::string> out_of_memory;
  std::vector<std::string> error_lines;
  std::vector<MessageHint> message_hints;
  std::vector<Hint> log_hints;
  std::vector<Hint> source_hints;
  std::string self_test;
  Instruments instruments = Instruments::none;
  /// Whether judge made this language from another by adding an instrument, for a diagnosis or a
  /// penalty.
  bool is_instrumented = false;

  bool operator==(const Language&) const = default;
};

/// The language of a compiled Linux program.
constexpr std::string_view binary_language = "binary";

/// The built-in languages, changed and added to by the `languages` map of judge.yaml. If two share
/// an extension, such a file belongs to the one that comes first.
std::vector<Language> load_languages(const Yaml& overrides);

/// Null if there is none.
const Language* find_language(const std::vector<Language>& languages, std::string_view id);
/// Finds the language by the file's extension as it is written, or failing that in lower case. Null
/// if there is none.
const Language* language_of_file(const std::vector<Language>& languages,
                                 const std::filesystem::path& file);

/// Whether the file's extension is that of a C or C++ header.
bool is_header_file(const std::filesystem::path& file);

}  // namespace judge::language

namespace judge {
using language::Language;
}  // namespace judge
