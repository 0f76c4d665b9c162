#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/yaml/yaml.hpp"

namespace judge::gen {

/// A YAML map whose keys have several spellings. Callers ask for a key by its documented spelling.
class Options {
 public:
  /// Each of `spellings` is the documented key and then its variants, with spaces between.
  Options(Yaml map, const std::vector<std::string_view>& spellings);

  const Yaml& map() const { return map_; }
  bool has(std::string_view key) const;
  /// Null when the key is missing.
  Yaml operator[](std::string_view key) const;
  Yaml required(std::string_view key) const;
  bool flag(std::string_view key, bool otherwise = false) const;
  /// Throws for a key that is not among `keys`, or that has no value. `what` names the map in the
  /// message, as in "an array".
  void allow(const std::vector<std::string>& keys, std::string_view what) const;

 private:
  Yaml map_;
  /// The documented spelling of each entry of the map, or empty.
  std::vector<std::string> keys_;
};

}  // namespace judge::gen
