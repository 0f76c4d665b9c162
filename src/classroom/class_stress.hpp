#pragma once

#include <vector>

#include "classroom/grade.hpp"

namespace judge {

/// Stress-tests every submission that compiled, and records the findings in `grades`. A search
/// starts no new run after `search_time`. `problems` is parallel to the grades' problems.
void stress_class(Engine& engine, const std::vector<Problem>& problems, Duration search_time,
                  ClassGrades& grades, const OnClassProgress& on_progress);

}  // namespace judge
