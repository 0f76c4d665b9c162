#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "classroom/marks/grading.hpp"
#include "classroom/roster/gradebook.hpp"

namespace judge::report {

/// Any bytes as one cell, which no spreadsheet takes for a formula.
std::string text_cell(std::string_view bytes);
/// Adds a byte order mark only if the text goes beyond ASCII. Excel garbles UTF-8 without one,
/// while some scripts trip over it.
std::string marked_if_needed(const std::string& text);

/// grades.csv: id, name, a mark for each problem, and the total. No cell is a formula.
std::string grades_csv(const Grading& grading);

/// A sheet of overrides with a row for each student and problem, in which nothing is decided yet.
/// `assignment` may be empty.
std::string marking_sheet(const Grading& grading, const std::string& assignment);

/// A file for a course site to import.
struct ImportFile {
  std::string bytes;
  /// The summary does not have the file's name yet.
  classroom::GradebookSummary summary;
};

/// Makes a file for Canvas's gradebook from the user ids in its download. `column` is the
/// assignment's title, and `points` what it is out of there.
ImportFile canvas_import_csv(const classroom::Class& students, const Grading& grading,
                             const std::string& column, std::optional<double> points = {});
/// Whether the text starts as canvas_import_csv starts it.
bool is_canvas_import(std::string_view text);

/// The teacher's own export, with the totals in its column.
ImportFile fill_gradebook(const classroom::Gradebook& book, const classroom::Class& students,
                          const Grading& grading);

}  // namespace judge::report
