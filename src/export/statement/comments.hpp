#pragma once

// Authors keep hints and old drafts in comments, which no student may get.

#include <string>
#include <string_view>

#include "base/files.hpp"

namespace judge::exporting {

/// Keeps each % and every line end, so that spacing and line numbers stay.
std::string without_latex_comments(std::string_view text);

/// What looks like a comment in code stays. `path` is for the error at one that is never closed.
std::string without_markdown_comments(std::string text, const fs::path& path);

}  // namespace judge::exporting
