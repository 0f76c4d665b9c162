#pragma once

#include "base/files.hpp"

namespace judge::package {

/// Unpacks an untrusted package into a folder that does not exist yet.
void unpack_package(const fs::path& archive, const fs::path& folder);

}  // namespace judge::package
