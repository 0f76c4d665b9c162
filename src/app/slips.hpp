#pragma once

#include <string>

#include "app/workspace.hpp"

/// Common slips in a request, whose plain error would point at something else.
namespace judge::app {

/// For a request that needs a course. Throws if there is none here, but `work` lies in one.
void require_being_in_course(const Workspace& workspace, const fs::path& work);

/// As find_problem, but it notices the wrong folder, and PROBLEM and SUBMISSION swapped.
CourseProblem find_problem_for(const Workspace& workspace, const std::string& problem,
                               const std::string& submission);

}  // namespace judge::app
