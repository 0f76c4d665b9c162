#pragma once

#include <string>

#include "classroom/marks/grading.hpp"
#include "classroom/roster/gradebook.hpp"

namespace judge::report {

/// The bytes of the teacher's export with the totals in its column. Says in `summary` what was
/// done, and who could not be entered.
std::string fill_gradebook(const classroom::Gradebook& book, const Grading& grading,
                           classroom::GradebookSummary& summary);

}  // namespace judge::report
