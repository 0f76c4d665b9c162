#pragma once

#include <string>

#include "classroom/marks/grading.hpp"
#include "report/style.hpp"

namespace judge::report {

/// Sections of what `judge grade` prints. Each is empty if it has nothing to say.
std::string render_remarks(std::string_view title, Ink ink,
                           const std::vector<classroom::Remark>& remarks, const Style& style,
                           std::size_t most_shown = 40);
std::string render_layout(const Grading& grading);
std::string render_adjustments(const Grading& grading, const Style& style);
std::string render_changes(const Grading& grading, const Style& style);
std::string render_gradebook(const Grading& grading, const Style& style);

/// "the total was 50, and is now 100"
std::string describe_totals(const classroom::MarkChange& change);

}  // namespace judge::report
