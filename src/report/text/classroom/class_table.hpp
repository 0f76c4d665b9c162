#pragma once

#include <string>

#include "classroom/marks/grading.hpp"
#include "report/style.hpp"

namespace judge::report {

/// What `judge grade` prints: students by problems, and then whatever needs the teacher's eye.
std::string render_class(const Grading& grading, const Style& style);

}  // namespace judge::report
