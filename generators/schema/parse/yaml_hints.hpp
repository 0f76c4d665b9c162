#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/yaml/yaml.hpp"

namespace judge::gen {

/// Parses YAML. If YAML took a comma or a # in a value for its own syntax, the error says so.
Yaml parse_with_hints(const std::string& text, const std::string& file);

/// Rewrites the bounds of a real from "0,5..2,5" to "0.5..2.5". Bounds with brackets are left
/// alone, since commas separate arguments there.
Yaml with_decimal_points(const Yaml& bounds);

/// Makes a map with these entries and the location of `source`. It serves to bring a variant
/// spelling into the usual form.
Yaml with_entries(const Yaml& source, const std::vector<std::pair<std::string, Yaml>>& entries);

}  // namespace judge::gen
