#pragma once

/// Helps to write output that is mostly unchanged since the last run. Reading a file to compare it
/// costs a fraction of replacing it.

#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace judge::inline base {

/// Writes the file, unless it has this content already.
void update_file(const fs::path& path, std::string_view content);

/// Whether the folder holds exactly these files with this content, and no symbolic link.
bool folder_holds(const fs::path& folder, const std::vector<File>& files);

}  // namespace judge::inline base
