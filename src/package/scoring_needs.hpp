#pragma once

#include <vector>

#include "package/scoring.hpp"

namespace judge::package {

/// Throws if one of these groups needs a group that is not among them, or in the end itself.
void check_needs(const std::vector<ScoreGroup>& groups);

}  // namespace judge::package
