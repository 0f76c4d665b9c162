#pragma once

#include <string>
#include <vector>

#include "base/yaml.hpp"

namespace judge {

/// How to build and run one language. languages.yaml explains each field.
struct Language {
  std::string id;
  std::string name;
  std::vector<std::string> extensions;
  double time_factor = 1;
};

/// The built-in languages, changed and added to by the `languages` map of judge.yaml.
std::vector<Language> load_languages(const Yaml& overrides);

}  // namespace judge
