#pragma once

#include <string>

#include "classroom/marks/grading.hpp"
#include "report/style.hpp"
#include "report/summaries.hpp"

namespace judge::report {

/// What `judge grade` prints: students by problems, and then whatever needs the teacher's eye.
std::string render_class(const Grading& grading, const Style& style);

/// What `grade --dry-run` prints: who handed in what, with every repair and remark.
std::string render_matching(const classroom::Class& found,
                            const std::vector<CourseProblem>& problems, const Style& style);

/// What `grade --shard` prints. `out` is the folder of results.
std::string render_share(const ShareSummary& share, const fs::path& out);

}  // namespace judge::report
