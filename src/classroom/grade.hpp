#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "classroom/class.hpp"
#include "classroom/marks/grading.hpp"
#include "engine/engine.hpp"
#include "engine/on_progress.hpp"

namespace judge::classroom {

/// The problems to grade: those named, else the assignment's, else all of the course.
std::vector<CourseProblem> choose_problems(const Course& course, const std::string& assignment,
                                           const std::vector<std::string>& ids_or_paths);

/// One candidate of one student for one problem.
struct Attempt {
  std::size_t student = 0;
  std::size_t problem = 0;
  GradedSubmission work;
};

/// Everything that is to be judged. Those of one student and problem are neighbours.
std::vector<Attempt> list_attempts(const Class& students);

/// Judges each, reading it when its turn comes. `problems` is parallel to `entries`. Whatever goes
/// wrong with one submission is that submission's result.
void judge_attempts(Engine& engine, const std::vector<CourseProblem>& entries,
                    const std::vector<Problem>& problems, std::vector<Attempt>& attempts,
                    const engine::OnProgress& on_progress);

/// Of judged attempts, the one that counts for each student and problem.
std::vector<Attempt*> attempts_that_count(std::vector<Attempt>& attempts);

/// The scores of the class, from all its attempts.
ClassGrades settle_class(const Class& students, const std::vector<CourseProblem>& entries,
                         const std::vector<Problem>& problems, std::vector<Attempt> attempts);

}  // namespace judge::classroom
