#pragma once

#include <vector>

#include "classroom/class.hpp"
#include "package/course.hpp"

namespace judge {

/// Finds <student>/<problem>.<ext> and <student>/<problem>/ for the `graded` problems. Files for
/// the course's other problems are passed over, and so is the folder `out`.
Class scan_class(const fs::path& folder, const Course& course,
                 const std::vector<CourseProblem>& graded, const fs::path& out);

}  // namespace judge
