#pragma once

#include <cstddef>
#include <vector>

#include "classroom/class.hpp"
#include "course/course.hpp"

namespace judge::classroom {

/// Leaves each student only the attempts that can count, and lists the others as not judged. One
/// that is too late to count never replaces one that is not, so lateness must be known by now.
void choose_attempts(Class& students, const std::vector<CourseProblem>& problems,
                     course::AttemptRule rule);

/// How many of the candidates belong to the same attempt as `one`, itself included.
std::size_t count_rivals(const std::vector<HandIn>& candidates, const HandIn& one);

}  // namespace judge::classroom
