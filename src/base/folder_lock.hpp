#pragma once

#include "base/files.hpp"

namespace judge::inline base {

/// Waits until no other judge has locked the folder, and keeps others waiting until the descriptor
/// is closed. A file system that cannot lock a folder leaves it unguarded.
Fd lock_folder(const fs::path& path);

}  // namespace judge::inline base
