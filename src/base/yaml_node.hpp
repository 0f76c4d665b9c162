#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/yaml.hpp"

namespace judge {

/// What the parser builds and Yaml reads.
struct Yaml::Node {
  enum class Kind { null, scalar, list, map };

  Kind kind = Kind::null;
  Location where;
  /// The key that this value stands under, for messages.
  std::string key;
  std::string text;
  bool quoted = false;
  bool flow = false;
  std::vector<Yaml> items;
  std::vector<Yaml::Entry> entries;
  /// The number of values in this one, with aliases expanded.
  std::size_t weight = 1;
};

}  // namespace judge
