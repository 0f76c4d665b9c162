#pragma once

#include <cstddef>
#include <vector>

#include "classroom/class.hpp"
#include "classroom/marks/grading.hpp"
#include "engine/workers.hpp"

// This library takes a class from what it handed in to its marks. It finds the students in a
// download, in git repositories or in the server's records, matches their files to problems,
// applies rosters, deadlines and overrides, and decides what each student may see.
//
// It reads downloads, sheets, problem packages and earlier results, and unpacks archives into a
// temporary file. It writes the server's records and the copies of the students' sources, and keeps
// stress findings in the engine's store. Programs run only through the engine. It prints nothing,
// uses no network, and is given every time of day by its callers.

namespace judge::classroom {

constexpr const char* several_programs = "Several programs were handed in for one problem";

/// A hand-in that may be the one that counts for its student and problem.
struct Candidate {
  std::size_t student = 0;
  std::size_t problem = 0;
  JudgedHandIn work;
};

/// Lists everything that is to be judged. One student's candidates for a problem are adjacent.
std::vector<Candidate> list_candidates(const Class& students);

/// Judges the submission that `read` gives for the candidate at this index. Any worker may call it.
/// A failure with one submission must come back as its result, and not as an exception. It may
/// throw engine::Postponed, but only after `is_anyone_waiting` has returned true.
using JudgeHandIn =
    std::function<SubmissionResult(std::size_t candidate, const std::function<Submission()>& read,
                                   const std::function<bool()>& is_anyone_waiting)>;

/// Judges each candidate, and reads its files only when its turn comes. Postponed candidates get
/// another turn after all the others.
void judge_candidates(std::vector<Candidate>& candidates, engine::Workers& workers,
                      const JudgeHandIn& judge);

/// For each student and problem, returns the candidate that counts. All must have been judged.
std::vector<Candidate*> candidates_that_count(std::vector<Candidate>& candidates);

/// Chooses among the judged candidates, and returns the class's scores before any adjustment.
Grading settle_class(const Class& students, const std::vector<CourseProblem>& entries,
                     const std::vector<Problem>& problems, std::vector<Candidate> candidates);

/// Moves the doubts about unjudged sources to the list of what was not judged, if the student has
/// full marks, which no other source could raise. A doubt stays if its file looks like another
/// version of a judged program, since that may be the one that was meant. Call this after the marks
/// have been adjusted.
void settle_spare_sources(Grading& grading);

}  // namespace judge::classroom
