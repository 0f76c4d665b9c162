#pragma once

#include <map>
#include <string>
#include <vector>

#include "package/problem.hpp"

namespace judge::exporting {

/// A problem's statement in one language.
struct Statement {
  enum class Kind { markdown, latex, pdf };

  Kind kind = Kind::markdown;
  /// "en"
  std::string language;
  fs::path path;
  /// The text without comments. The package's constants and the files that \input names are filled
  /// in.
  std::string text;
  /// The images that it names, by their paths from its folder.
  std::vector<File> images;
  /// If the text was joined from several files, this maps the line at which each starts to its
  /// path.
  std::map<int, fs::path> sections;

  Location place_of_line(int line) const;
  /// Null for an address on the web, or a file that is missing. LaTeX may leave out the extension.
  const File* find_image(std::string_view address) const;
  /// "problem.en.md"
  std::string file_name() const;
};

/// One statement for each language, English first. Where a language has several, Markdown is
/// preferred to LaTeX, and LaTeX to PDF.
std::vector<Statement> read_statements(const Problem& problem);

/// The media type of an image that browsers show, or nothing.
std::string_view image_type(const fs::path& name);

}  // namespace judge::exporting
