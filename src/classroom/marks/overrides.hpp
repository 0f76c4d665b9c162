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
};

/// Reads YAML, or a sheet if the file's name says so. Checks every entry against the course,
/// whichever assignment is being graded. `graded` may hold problems that judge.yaml does not list.
std::vector<Override> read_overrides(const fs::path& file, const Course& course,
                                     const std::vector<CourseProblem>& graded);

/// The deadline that an override's extension gives.
course::Instant extended_due(const Yaml& extension, const course::Deadline& deadline);

}  // namespace judge::classroom
