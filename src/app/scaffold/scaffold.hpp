#pragma once

#include <string>

#include "app/workspace.hpp"
#include "report/summaries.hpp"

/// The use cases that write something to start from. They overwrite nothing, and leave the
/// scaffold's next steps to the caller.
namespace judge::app {

/// Makes a course with three problems and a class to try grading on.
report::Scaffold init_course(const fs::path& folder);

/// Makes a small complete problem, and lists it in the course's judge.yaml. If `unit_tests` names a
/// language, the problem is an exercise that unit tests in that language grade.
report::Scaffold new_problem(const Workspace& workspace, const std::string& id,
                             const std::string& unit_tests = {});

}  // namespace judge::app
