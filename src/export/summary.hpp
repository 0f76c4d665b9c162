#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "export/autograder.hpp"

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

/// What `judge export --gradescope` says, as text and as JSON, once it has written `file`.
std::string render_autograder(const Autograder& autograder, const fs::path& file);
std::string autograder_json(const Autograder& autograder, const fs::path& file);

}  // namespace judge::exporting
