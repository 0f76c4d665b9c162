#pragma once

// Statements from one notation to another. What is left out is added to `notes`.

#include <string>
#include <string_view>
#include <vector>

#include "base/display.hpp"
#include "export/statement/statement.hpp"

namespace judge::exporting {

std::string markdown_to_latex(const Statement& statement, std::vector<std::string>& notes);
/// Raw HTML stays text.
std::string markdown_to_html(const Statement& statement, std::vector<std::string>& notes);
/// Knows what statements commonly use, and throws at any other command.
std::string latex_to_html(const Statement& statement, std::vector<std::string>& notes);

// Authors keep hints and old drafts in comments, which no student may get.

/// Keeps each % and every line end, so that spacing and line numbers stay.
std::string without_latex_comments(std::string_view text);

/// What looks like a comment in code stays. `path` is for the error at one that is never closed.
std::string without_markdown_comments(std::string text, const fs::path& path);

/// Puts a backslash before each dollar sign that belongs to a price, and so starts no formula.
std::string with_prices_escaped(std::string_view markdown);

/// Their addresses, as they are written.
std::vector<std::string> images_in_markdown(const Statement& statement);

std::string as_latex(std::string_view text);

/// The start of an element that holds a formula's source, for the page's script to set.
constexpr std::string_view inline_math_tag = "<span class=\"math\">";
constexpr std::string_view display_math_tag = "<span class=\"math display\">";

/// Only a link to the web or to a mailbox is followed.
std::string link_tag(std::string_view address);
/// Holds the image's bytes. `description` is HTML without tags.
std::string image_tag(const Statement& statement, const std::string& address,
                      const std::string& description, std::vector<std::string>& notes);

}  // namespace judge::exporting
