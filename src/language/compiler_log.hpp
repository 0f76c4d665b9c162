#pragma once

/// A compiler writes for an expert. It puts warnings before the error that stopped it, and reports
/// one slip in the use of a template as pages about the library's own headers. This module reads
/// the logs of GCC, Clang, javac and Python as messages, and writes them out again for a beginner.
/// Lines in any other form are kept as they are. Its sources are in log/.

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "language/language.hpp"

namespace judge::language {

struct CompilerMessage {
  /// In the order in which they are shown.
  enum class Kind { error, other, warning };

  Kind kind = Kind::other;
  /// Empty, and 0, for a message without a place, such as the linker's.
  std::string file;
  std::size_t line = 0;
  /// The line that says what is wrong.
  std::string headline;
  /// All its lines, with the quoted source and the notes about the program's own files.
  std::vector<std::string> lines;
};

/// The log's messages, in its order. A message about a library's header is moved to the place in
/// `files` that led there, or left out if it adds nothing.
std::vector<CompilerMessage> read_compiler_log(std::string_view log,
                                               const std::vector<File>& files = {});

/// An error of GCC, Clang, the linker or javac, with every place that the log gives for it.
struct TracedError {
  struct Place {
    /// A `step` led to the error, as the use of a template does.
    enum class Role { error, step, note };

    Role role = Role::error;
    std::string file;
    std::size_t line = 0;
    /// From 1, or 0 if it is not known.
    std::size_t column = 0;
  };

  /// What is wrong, without the place, and with plain quotation marks.
  std::string text;
  /// Its notes and quoted source, with the same quotation marks.
  std::string details;
  /// The places that the message names. A step that is nearer to the error comes before one that is
  /// further away.
  std::vector<Place> places;
};

std::vector<TracedError> trace_errors(std::string_view log);

/// The first few errors, and then the first few warnings. Warnings that are only about style, or
/// are about one of the `foreign` files, are left out.
std::string arrange_messages(std::vector<CompilerMessage> messages, const Language& language,
                             const std::vector<std::string>& foreign);

/// GCC quotes names with curly marks, while the languages file has plain ones.
std::string with_plain_quotes(std::string_view text);

/// The log with other names for the files of its messages. The map's keys are the compiler's names.
std::string with_file_names(std::string_view log, const std::map<std::string, std::string>& names);

/// The language's advice on the first error of an arranged log, or else on its first warnings. Each
/// begins with its file and line.
std::vector<std::string> advice_on(std::string_view log, const Language& language);

}  // namespace judge::language
