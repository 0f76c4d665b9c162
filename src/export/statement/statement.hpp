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
  /// Without comments, and with the package's constants and what \input names filled in.
  std::string text;
  /// The images that it names, by their paths from its folder.
  std::vector<File> images;
  /// Where it is joined from several files: each by the line of the text at which it starts.
  std::map<int, fs::path> sections;

  Location place_of_line(int line) const;
  /// Null for an address on the web, or a file that is missing. LaTeX may leave out the extension.
  const File* find_image(std::string_view address) const;
  /// "problem.en.md"
  std::string file_name() const;
};

/// One for each language: English first, and Markdown before LaTeX before PDF.
std::vector<Statement> read_statements(const Problem& problem);

/// The media type of an image that browsers show, or nothing.
std::string_view image_type(const fs::path& name);

}  // namespace judge::exporting
