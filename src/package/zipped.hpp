#pragma once

#include <memory>

#include "base/files.hpp"

namespace judge::package {

/// Unpacks an untrusted package. Messages name its files as if the archive were a folder.
std::shared_ptr<const TempFolder> unpack_package(const fs::path& archive);
fs::path unpacked_root(const TempFolder& holder);

}  // namespace judge::package
