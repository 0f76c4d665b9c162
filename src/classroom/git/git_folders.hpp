#pragma once

#include <vector>

#include "base/files.hpp"

namespace judge::classroom {

/// The folders that git would read for one repository.
struct GitFolders {
  /// Holds HEAD.
  fs::path git;
  /// The repository's own folder of objects, and then its alternates.
  std::vector<fs::path> objects;
};

/// Follows a `gitdir:` file, `commondir` and alternates. Throws if one of them leads out of
/// `folder`, or if they hold a link or a pipe, through which a reader could leave it or hang.
GitFolders find_git_folders(const fs::path& git_path, const fs::path& folder);

}  // namespace judge::classroom
