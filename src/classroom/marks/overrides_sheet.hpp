#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/yaml/yaml.hpp"

namespace judge::classroom {

bool is_named_as_a_sheet(const fs::path& file);

/// Reads a sheet whose columns are the `keys` as the list that overrides.yaml would hold, so that
/// both are checked in one place. An empty cell gives no key. The sheet may also have the
/// columns that are only for reading: `name`, which is kept, and `result`, which is not.
Yaml read_overrides_sheet(const fs::path& file, const std::string& encoding,
                          std::vector<std::string> keys);

}  // namespace judge::classroom
