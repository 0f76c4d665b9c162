#pragma once

#include <string>
#include <vector>

#include "classroom/marks/grading.hpp"
#include "report/style.hpp"

namespace judge::report {

/// One line: which layout was seen, and how many submissions were repaired.
std::string render_layout(const Grading& grading);

/// What `grade --dry-run` shows: who handed in what, with every repair and remark.
std::string render_matching(const classroom::Class& found,
                            const std::vector<CourseProblem>& problems, const Style& style);
std::string matching_json(const classroom::Class& found,
                          const std::vector<CourseProblem>& problems);

}  // namespace judge::report
