#pragma once

#include "base/files.hpp"
#include "classroom/marks/changed_work.hpp"
#include "classroom/marks/grading.hpp"

namespace judge::classroom {

struct Changes {
  /// Empty if there was nothing to compare with.
  std::optional<std::vector<MarkChange>> marks;
  /// Given if the earlier results cannot be read, or have problems that this grading lacks.
  std::vector<std::string> warnings;
  std::vector<EarlierDecision> decisions;
};

/// Finds whose marks differ from those in an earlier results.json, if there is one, and why.
Changes find_changes(const fs::path& earlier_results, const Grading& grading);

}  // namespace judge::classroom
