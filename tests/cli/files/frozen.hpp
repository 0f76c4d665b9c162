#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "tests/cli/files/json_schemas.hpp"

namespace judge::test {

inline fs::path frozen_folder(int release) {
  return source_folder() / "tests/fixtures/frozen" / std::to_string(release);
}

/// The path of the first part of `promised` that `printed` lacks, if any. The folder's README
/// gives the notation.
inline std::optional<std::string> broken_promise(const Json& promised, const Json& printed) {
  if (promised == "<any>" || promised == "<" + std::string(printed.type_name()) + ">") return {};
  if (!promised.is_structured() || promised.type() != printed.type()) {
    return promised == printed ? std::nullopt : std::optional(" = " + promised.dump());
  }
  for (const auto& [key, part] : promised.items()) {
    if (promised.is_array()) {
      const auto keeps = [&, &item = part](const Json& each) {
        return !broken_promise(item, each);
      };
      if (std::none_of(printed.begin(), printed.end(), keeps)) return " has " + part.dump();
    } else if (!printed.contains(key)) {
      return "/" + key;
    } else if (const auto broken = broken_promise(part, printed[key])) {
      return "/" + key + *broken;
    }
  }
  return {};
}

}  // namespace judge::test
