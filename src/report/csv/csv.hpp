#pragma once

#include <string>

#include "classroom/marks/grading.hpp"
#include "classroom/roster/gradebook.hpp"

namespace judge::report {

/// grades.csv: id, name, a mark for each problem, and the total. No cell is a formula.
std::string grades_csv(const Grading& grading);

/// A file for a course site to import.
struct ImportFile {
  std::string bytes;
  /// Without the name of the file.
  classroom::GradebookSummary summary;
};

/// For Canvas's gradebook, from the user ids in its download. `column` is the assignment's title.
ImportFile canvas_import_csv(const classroom::Class& students, const Grading& grading,
                             const std::string& column);

/// The teacher's own export, with the totals in its column.
ImportFile fill_gradebook(const classroom::Gradebook& book, const Grading& grading);

}  // namespace judge::report
