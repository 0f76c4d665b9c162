#pragma once

#include <string>
#include <vector>

#include "classroom/marks/grading.hpp"

namespace judge::report {

/// Gradescope's results.json for a class of one. After a judge error it has no score at all.
std::string gradescope_results(const Grading& grading, const std::vector<Language>& languages);

}  // namespace judge::report
