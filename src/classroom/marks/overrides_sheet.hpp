#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/yaml/yaml.hpp"

namespace judge::classroom {

bool is_named_as_a_sheet(const fs::path& file);

/// The code in the column `check`, which shows whether someone has typed over the `result`.
std::string check_code(std::string_view result);

/// Turns a sheet into the list that overrides.yaml would hold, so that both are checked in one
/// place. Each column is one of the `keys`, and an empty cell gives no key. The marking sheet has
/// three more columns: `name` is passed on, and `result` and `check` are compared and dropped.
Yaml read_overrides_sheet(const fs::path& file, const std::string& encoding,
                          std::vector<std::string> keys);

}  // namespace judge::classroom
