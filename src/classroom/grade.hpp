#pragma once

#include <cstddef>
#include <vector>

#include "classroom/class.hpp"
#include "classroom/marks/grading.hpp"
#include "engine/workers.hpp"

namespace judge::classroom {

constexpr const char* several_programs = "Several programs were handed in for one problem";

/// A hand-in that may be the one that counts for its student and problem.
struct Candidate {
  std::size_t student = 0;
  std::size_t problem = 0;
  JudgedHandIn work;
};

/// Everything that is to be judged. Those of one student and problem are neighbours.
std::vector<Candidate> list_candidates(const Class& students);

/// Judges what `read` gives for the candidate at this place. Any worker may call it. Whatever goes
/// wrong with one submission is that submission's result. It may throw engine::Postponed if
/// `is_anyone_waiting` has said yes.
using JudgeHandIn =
    std::function<SubmissionResult(std::size_t candidate, const std::function<Submission()>& read,
                                   const std::function<bool()>& is_anyone_waiting)>;

/// Judges each, reading it when its turn comes. Those that are postponed get another turn after
/// all the others.
void judge_candidates(std::vector<Candidate>& candidates, engine::Workers& workers,
                      const JudgeHandIn& judge);

/// Of judged candidates, the one that counts for each student and problem.
std::vector<Candidate*> candidates_that_count(std::vector<Candidate>& candidates);

/// The scores of the class, from all its candidates.
Grading settle_class(const Class& students, const std::vector<CourseProblem>& entries,
                     const std::vector<Problem>& problems, std::vector<Candidate> candidates);

/// No other source could raise the mark of a student who has full marks for every problem. Theirs
/// are then only listed as not judged, but for another version of a program, which may be the one
/// that was meant. The marks must have been adjusted.
void settle_spare_sources(Grading& grading);

}  // namespace judge::classroom
