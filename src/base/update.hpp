#pragma once

/// For output that is mostly as it was the last time. Reading a file costs a fraction of replacing
/// it.

#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace judge::inline base {

/// As write_file, but leaves a file alone that has this content already.
void update_file(const fs::path& path, std::string_view content);

/// Whether the folder holds just these files, and no link.
bool folder_holds(const fs::path& folder, const std::vector<File>& files);

}  // namespace judge::inline base
