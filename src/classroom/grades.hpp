#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/class.hpp"
#include "engine/result.hpp"
#include "package/course.hpp"

namespace judge {

struct GradedSubmission {
  /// As in Remark.
  std::string path;
  RunResult result;
};

struct StudentGrades {
  std::string id;
  std::string name;
  /// Parallel to the class's problems. Empty where nothing was handed in.
  std::vector<std::optional<GradedSubmission>> submissions;

  /// 0 where nothing was handed in, and empty after a judge error.
  std::optional<double> score(std::size_t problem) const;
  /// Empty after a judge error.
  std::optional<double> total() const;
};

struct ClassGrades {
  std::string title;
  std::string sandbox;
  std::vector<CourseProblem> problems;
  std::vector<StudentGrades> students;
  std::vector<Remark> unmatched;
  /// Submissions that were refused unread, and problems that a student handed in more than once.
  std::vector<Remark> doubts;
  /// About the problems, not about any one student.
  std::vector<std::string> warnings;

  double max_total() const;
  /// The students who have no total.
  std::size_t count_ungraded() const;
};

}  // namespace judge
