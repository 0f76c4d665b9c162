#pragma once

#include <cstddef>
#include <vector>

#include "engine/result.hpp"
#include "package/course.hpp"
#include "package/problem.hpp"

namespace judge {

/// The points earned, unrounded. `tests` is parallel to problem.tests; a test that is skipped or
/// missing (as after CE) has not passed. Passing all that counts gives exactly entry.points.
double score(const Problem& problem, const CourseProblem& entry,
             const std::vector<TestResult>& tests);

/// Whether, once test `failed` has failed, the outcome of test `later` cannot change the score.
bool failure_settles(const Problem& problem, const Credit& credit, std::size_t failed,
                     std::size_t later);

}  // namespace judge
