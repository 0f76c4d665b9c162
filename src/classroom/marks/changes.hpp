#pragma once

#include "base/files.hpp"
#include "classroom/marks/grading.hpp"

namespace judge::classroom {

struct Changes {
  /// Empty if there was nothing to compare with.
  std::optional<std::vector<MarkChange>> marks;
  /// The earlier results cannot be read, or have problems that this grading lacks.
  std::vector<std::string> warnings;
};

/// Finds whose marks differ from those in an earlier results.json, if there is one, and why. Throws
/// if its schema is newer than `known_schema`, since it must be neither misread nor replaced.
Changes find_changes(const fs::path& earlier_results, int known_schema, const Grading& grading);

}  // namespace judge::classroom
