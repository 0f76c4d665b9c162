#pragma once

#include <map>
#include <string>

namespace judge::gen {

/// generators/tests.lock: what the last generation wrote, in the format of sha256sum.
struct Lock {
  /// The SHA-256 of all that the data was made from.
  std::string sources;
  /// From the path below the package, "data/secret/edge-min.in", to its SHA-256.
  std::map<std::string, std::string> files;

  bool operator==(const Lock&) const = default;

  /// Refuses any path outside data/sample/ and data/secret/, because judge may delete the files
  /// that a lock lists.
  static Lock parse(const std::string& text, const std::string& file);
  std::string text() const;
};

}  // namespace judge::gen
