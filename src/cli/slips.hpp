#pragma once

#include <string>

#include "course/course.hpp"

/// Common slips on the command line, whose plain error would point at something else.
namespace judge::cli {

/// For a command that needs a course. Throws if there is none here, but `work` lies in one.
void require_being_in_course(const Course& course, const fs::path& work);

/// As find_problem, but it notices the wrong folder, and PROBLEM and SUBMISSION swapped.
CourseProblem find_problem_for(const Course& course, const std::string& problem,
                               const std::string& submission);

}  // namespace judge::cli
