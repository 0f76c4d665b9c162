#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/files.hpp"

namespace judge {

/// "sum" for "sum.zip" or "sum.kpp". Empty if the name is not that of an archive.
std::optional<std::string> zipped_package_id(const fs::path& file);

/// Unpacks an untrusted package. Messages name its files as if the archive were a folder.
std::shared_ptr<const TempFolder> unpack_package(const fs::path& archive);
fs::path unpacked_root(const TempFolder& holder);

}  // namespace judge
