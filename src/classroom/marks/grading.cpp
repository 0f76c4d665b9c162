#include "classroom/marks/grading.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace judge::classroom {
namespace {

/// The adjustment that has the last word on a problem's mark, or on the total.
const Adjustment* last_word(const std::vector<Adjustment>& adjustments,
                            std::optional<size_t> problem) {
  const Adjustment* last = nullptr;
  for (const Adjustment& adjustment : adjustments) {
    if (adjustment.problem == problem && adjustment.kind != Adjustment::Kind::extension) {
      last = &adjustment;
    }
  }
  return last;
}

}  // namespace

double tidy_points(double points) {
  constexpr double steps = 1e9;
  // Adding zero turns -0 into 0.
  return std::round(points * steps) / steps + 0.0;
}

std::string_view to_string(Adjustment::Kind kind) {
  constexpr std::string_view words[] = {"extension", "late", "manual", "excused"};
  return words[static_cast<int>(kind)];
}

void JudgedHandIn::set_result(SubmissionResult whole) {
  tests = PackedTests(std::exchange(whole.tests, {}));
  result = std::move(whole);
}

SubmissionResult JudgedHandIn::whole_result() const {
  SubmissionResult whole = result;
  whole.tests = tests.unpack();
  return whole;
}

std::string StudentMarks::file_stem() const {
  return id.find(name) != std::string::npos ? id : name + "-" + id;
}

std::optional<double> StudentMarks::score(std::size_t problem) const {
  const std::optional<JudgedHandIn>& submission = submissions[problem];
  return submission ? submission->result.score : 0;
}

std::optional<double> StudentMarks::mark(std::size_t problem) const {
  const Adjustment* last = last_word(adjustments, problem);
  return last != nullptr ? last->mark : score(problem);
}

std::optional<double> StudentMarks::total() const {
  if (excused) return std::nullopt;
  if (const Adjustment* last = last_word(adjustments, std::nullopt)) return last->mark;
  double sum = 0;
  for (size_t problem = 0; problem < submissions.size(); ++problem) {
    const std::optional<double> points = mark(problem);
    if (!points) return std::nullopt;
    sum += *points;
  }
  return tidy_points(sum);
}

double Grading::max_total() const {
  double sum = 0;
  for (const CourseProblem& problem : problems) sum += problem.points;
  return tidy_points(sum);
}

std::string Grading::label(const std::string& id, const std::string& name) const {
  const bool has_namesake = std::ranges::any_of(
      students, [&](const StudentMarks& other) { return other.name == name && other.id != id; });
  return has_namesake ? name + " (" + id + ")" : name;
}

std::size_t Grading::count_ungraded() const {
  return static_cast<size_t>(std::ranges::count_if(
      students, [](const StudentMarks& student) { return !student.excused && !student.total(); }));
}

}  // namespace judge::classroom
