#pragma once

#include <string>

#include "classroom/marks/grading.hpp"

namespace judge::report {

/// grades.csv: id, name, a mark for each problem, and the total. No cell is a formula.
std::string grades_csv(const Grading& grading);

/// A file for Canvas's gradebook import, from the user ids in its download. Takes the assignment's
/// title from `summary`, and fills in the rest.
std::string canvas_import_csv(const classroom::Class& students, const Grading& grading,
                              classroom::GradebookSummary& summary);

}  // namespace judge::report
