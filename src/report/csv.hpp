#pragma once

#include <string>

#include "classroom/grades.hpp"

namespace judge {

/// grades.csv: id, name, a score for each problem, and the total. No cell is a formula.
std::string grades_csv(const ClassGrades& grades);

}  // namespace judge
