#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/yaml/yaml.hpp"

namespace judge::package {

/// The values of a package's constants, by what stands between the braces: "most", "most.tex".
using Constants = std::map<std::string, std::string, std::less<>>;

/// Reads the `constants` map of problem.yaml.
Constants read_constants(const Yaml& map);

/// Replaces each {{name}} with its value. An unknown name is left alone, so C++ such as {{x}} stays
/// as it is. Binary data is not changed at all.
std::string with_constants(std::string_view text, const Constants& constants);

}  // namespace judge::package
