#pragma once

#include <string>

#include "classroom/grades.hpp"
#include "report/style.hpp"

namespace judge {

/// Sections of what `judge grade` prints. Each is empty if it has nothing to say.
std::string render_adjustments(const ClassGrades& grades, const Style& style);
std::string render_changes(const ClassGrades& grades, const Style& style);
std::string render_gradebook(const ClassGrades& grades, const Style& style);

}  // namespace judge
