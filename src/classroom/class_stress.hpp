#pragma once

#include <vector>

#include "classroom/grade.hpp"

namespace judge {

/// Stress-tests every submission that compiled, and records the findings in `grades`. A search
/// tries `runs` inputs, however long they take. `problems` is parallel to the grades' problems.
void stress_class(Engine& engine, const std::vector<Problem>& problems, std::size_t runs,
                  ClassGrades& grades, const OnClassProgress& on_progress);

}  // namespace judge
