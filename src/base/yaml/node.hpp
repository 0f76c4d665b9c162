#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/yaml/yaml.hpp"

namespace judge::inline base {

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
  /// How many values this one holds (itself included), the bytes of their text, and how deeply they
  /// nest. All three count aliases as if they were written out.
  std::size_t weight = 1;
  std::size_t text_size = 0;
  std::size_t height = 0;
};

}  // namespace judge::inline base
