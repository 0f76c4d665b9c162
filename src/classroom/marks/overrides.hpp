#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/yaml/yaml.hpp"
#include "course/course.hpp"

namespace judge::classroom {

/// An entry of the overrides file: a teacher's decision about one student.
struct Override {
  Location where;
  std::string student;
  /// Empty for any.
  std::string assignment;
  std::string problem;
  /// A length or a date. Dates are read in the zone of the deadline that they meet.
  std::optional<Yaml> extension;
  std::optional<Yaml> handed_in;
  bool excused = false;
  std::optional<double> score;
  std::string reason;
  /// The student's file or folder for the problem.
  std::optional<Yaml> file;
  /// Whether the program gets all its tests, whatever `give_up_after` says.
  std::optional<bool> in_full;
  /// Points to add to the mark, after any late penalty or manual score.
  std::optional<double> adjust;
  /// For the student. It may have several lines.
  std::string comment;
  /// The work that `score` or `adjust` was given for, as StudentMarks::work_code has it.
  std::string work;
  /// The student's name, if a sheet has it beside `student`.
  std::string name;
  /// A warning about a value that was applied as written, but may have been meant differently.
  std::string warning;

  /// "overrides.yaml:3"
  std::string place() const { return to_string(Location{where.file, where.line}); }
};

/// The overrides.yaml beside judge.yaml. Empty if there is none.
fs::path own_overrides_file(const Course& course);

/// Reads YAML, or a sheet if the file's name says so. Checks every entry against the course,
/// whichever assignment is being graded. `graded` may hold problems that judge.yaml does not list.
std::vector<Override> read_overrides(const fs::path& file, const Course& course,
                                     const std::vector<CourseProblem>& graded);

/// Whether someone has entered anything in this sheet, or it cannot be read as a sheet of
/// overrides.
bool is_filled_in(const fs::path& sheet, const std::string& encoding);

/// The deadline that an override's extension gives.
course::Instant extended_due(const Yaml& extension, const course::Deadline& deadline);

}  // namespace judge::classroom
