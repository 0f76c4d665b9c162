#pragma once

#include <string>
#include <vector>

#include "package/problem.hpp"

namespace judge::exporting {

/// What a page needs of a problem's statement. The last three are HTML.
struct StatementParts {
  /// If there is no statement in Markdown or LaTeX, this and `body` are empty.
  std::string language;
  std::string body;
  std::string limits;
  std::string samples;

  bool has_formulas() const;
};

StatementParts statement_parts(const Problem& problem, std::vector<std::string>& notes);

/// The script and the style that a page with formulas needs. The style has its fonts embedded. Both
/// throw if KaTeX is missing.
std::string formula_script();
std::string formula_style();

/// Whether KaTeX is installed with its fonts, and what to do if it is not.
bool has_katex();
constexpr const char* katex_remedy = "Install it with: sudo apt install libjs-katex fonts-katex";

/// The statement with its limits, samples, images and formulas, as a page that loads nothing.
std::string statement_page(const Problem& problem, std::vector<std::string>& notes);

}  // namespace judge::exporting
