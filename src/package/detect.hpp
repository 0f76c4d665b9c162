#pragma once

#include "base/files.hpp"
#include "package/problem.hpp"

namespace judge::package {

struct DetectedPackage {
  /// Every ICPC version counts as icpc_2025 here: its loader tells them apart.
  Format format = Format::bare;
  /// Below any folders that only enclose it.
  fs::path folder;
};

/// Tells the format by the files that mark it. What has none is taken for a folder of pairs.
DetectedPackage detect_package(const fs::path& folder);

}  // namespace judge::package
