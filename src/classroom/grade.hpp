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

/// A hand-in that may be the one that counts for its student and problem.
struct Candidate {
  std::size_t student = 0;
  std::size_t problem = 0;
  JudgedHandIn work;
};

/// Everything that is to be judged. Those of one student and problem are neighbours.
std::vector<Candidate> list_candidates(const Class& students);

/// Judges each, reading it when its turn comes. `problems` is parallel to `entries`. Whatever goes
/// wrong with one submission is that submission's result.
void judge_candidates(Engine& engine, const std::vector<CourseProblem>& entries,
                      const std::vector<Problem>& problems, std::vector<Candidate>& candidates,
                      const engine::OnProgress& on_progress);

/// Of judged candidates, the one that counts for each student and problem.
std::vector<Candidate*> candidates_that_count(std::vector<Candidate>& candidates);

/// The scores of the class, from all its candidates.
Grading settle_class(const Class& students, const std::vector<CourseProblem>& entries,
                     const std::vector<Problem>& problems, std::vector<Candidate> candidates);

}  // namespace judge::classroom
