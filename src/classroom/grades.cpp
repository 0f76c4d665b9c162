#include "classroom/grades.hpp"

#include <algorithm>
#include <cmath>

namespace judge {
namespace {

/// Removes the noise of binary fractions: 0.1 + 0.2 is 0.3, and three thirds are 1.
double tidy_sum(double sum) {
  constexpr double steps = 1e9;
  return std::round(sum * steps) / steps;
}

}  // namespace

std::optional<double> StudentGrades::score(std::size_t problem) const {
  const std::optional<GradedSubmission>& submission = submissions[problem];
  return submission ? submission->result.score : 0;
}

std::optional<double> StudentGrades::total() const {
  double sum = 0;
  for (size_t problem = 0; problem < submissions.size(); ++problem) {
    const std::optional<double> points = score(problem);
    if (!points) return std::nullopt;
    sum += *points;
  }
  return tidy_sum(sum);
}

double ClassGrades::max_total() const {
  double sum = 0;
  for (const CourseProblem& problem : problems) sum += problem.points;
  return tidy_sum(sum);
}

std::size_t ClassGrades::count_ungraded() const {
  return static_cast<size_t>(std::ranges::count_if(
      students, [](const StudentGrades& student) { return !student.total(); }));
}

}  // namespace judge
