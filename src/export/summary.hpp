#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace judge::exporting {

/// What `judge export` wrote.
struct Summary {
  std::string problem;
  /// "2025-09", "legacy", "student" or "html".
  std::string format;
  fs::path path;
  std::vector<std::string> warnings;
};

std::string render_summary(const Summary& summary);
std::string summary_json(const Summary& summary);

}  // namespace judge::exporting
