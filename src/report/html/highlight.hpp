#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace judge::report {

/// The lines of a source as HTML, with its keywords, comments, strings and numbers in elements that
/// page.css colours. No element spans two lines. The file's name tells the language.
std::vector<std::string> highlighted_lines(std::string_view source, const fs::path& file);

}  // namespace judge::report
