#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/yaml/yaml.hpp"

namespace judge::gen {

/// As Yaml::parse, but says so when YAML took a comma or a # in a value for its own.
Yaml parse_with_hints(const std::string& text, const std::string& file);

/// The bounds of a real, with "0,5..2,5" as "0.5..2.5". Between brackets, commas part arguments.
Yaml with_decimal_points(const Yaml& bounds);

/// A map made up at the place of `source`, to bring a variant spelling into the usual form.
Yaml with_entries(const Yaml& source, const std::vector<std::pair<std::string, Yaml>>& entries);

}  // namespace judge::gen
