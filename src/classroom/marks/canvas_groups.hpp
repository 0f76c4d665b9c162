#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>
#include "classroom/marks/grading.hpp"

namespace judge::classroom {

/// Canvas gives the mark in any member's row to the whole group, and takes it away for a blank.
/// Only EX is for one student alone. So a row that could lower a group's mark is left out.
class CanvasGroups {
 public:
  CanvasGroups(const Class& found, const Grading& grading);

  /// Whether there are any groups. If so, even a row that matches no student may be a member's.
  bool has_any() const { return !unknown_.empty() || !highest_.empty(); }

  /// Whether the student's row must be left out. If so, the reason is added to the summary.
  bool leaves_out(std::size_t place, GradebookSummary& summary) const;

 private:
  std::optional<double> total(std::size_t place) const { return grading_.students[place].total(); }

  const std::vector<Student>& students_;
  const Grading& grading_;
  /// The names of the groups whose members are not known.
  std::vector<std::string> unknown_;
  /// The highest mark in each of the others.
  std::map<std::string, std::optional<double>> highest_;
};

}  // namespace judge::classroom
