#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/marks/grading.hpp"

namespace judge::classroom {

/// A manual score or an `adjust` that an earlier grading applied.
struct EarlierDecision {
  /// The student's place in the present grading, and the problem's.
  std::size_t student = 0;
  std::optional<std::size_t> problem;
  Adjustment::Kind kind = Adjustment::Kind::manual;
  double given = 0;
  std::string reason;
  /// As in Adjustment::Origin.
  std::string work;
};

/// Records in each manual score and `adjust` which work it was given for, and adds a doubt if other
/// work counts now. An entry without a `work` key is taken to be for the work that counted when the
/// entry was first applied. Also warns of earlier ones that are gone.
void doubt_changed_work(const std::vector<EarlierDecision>& earlier, Grading& grading);

}  // namespace judge::classroom
