#pragma once

// Converts statements from one notation to another. Whatever is left out is reported in `notes`.

#include <string>
#include <string_view>
#include <vector>

#include "base/display.hpp"
#include "export/statement/statement.hpp"

namespace judge::exporting {

std::string markdown_to_latex(const Statement& statement, std::vector<std::string>& notes);
/// HTML in the Markdown is shown as text.
std::string markdown_to_html(const Statement& statement, std::vector<std::string>& notes);
/// Knows the commands that statements commonly use, and throws at any other.
std::string latex_to_html(const Statement& statement, std::vector<std::string>& notes);

// Authors keep hints and old drafts in comments, so these two remove them before students see them.

/// Each comment's % and every line end are kept, so that spacing and line numbers do not change.
std::string without_latex_comments(std::string_view text);

/// Text in a code span or block is kept, even if it looks like a comment. A comment that is never
/// closed is an Error, which names `path`.
std::string without_markdown_comments(std::string text, const fs::path& path);

/// Puts a backslash before each dollar sign that belongs to a price, and so starts no formula.
std::string with_prices_escaped(std::string_view markdown);

/// The addresses of the statement's images, as they are written.
std::vector<std::string> images_in_markdown(const Statement& statement);

std::string as_latex(std::string_view text);

/// The start tags of the elements that hold a formula's source, which the page's script typesets.
constexpr std::string_view inline_math_tag = "<span class=\"math\">";
constexpr std::string_view display_math_tag = "<span class=\"math display\">";

/// The start tag of a link. It leads nowhere unless the address is on the web or is a mailbox.
std::string link_tag(std::string_view address);
/// An element with the image's bytes embedded. `description` is HTML without tags.
std::string image_tag(const Statement& statement, const std::string& address,
                      const std::string& description, std::vector<std::string>& notes);

}  // namespace judge::exporting
