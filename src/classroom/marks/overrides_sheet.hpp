#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/yaml/yaml.hpp"

namespace judge::classroom {

bool is_named_as_a_sheet(const fs::path& file);

/// Turns a sheet into the list that overrides.yaml would hold, so that both are checked in one
/// place. Each column is one of the `keys`, and an empty cell gives no key. Two more columns are
/// allowed for people to read: `name` is passed on, and `result` is dropped.
Yaml read_overrides_sheet(const fs::path& file, const std::string& encoding,
                          std::vector<std::string> keys);

}  // namespace judge::classroom
