#pragma once

#include <optional>
#include <vector>

#include "app/grade/request.hpp"
#include "app/workspace.hpp"
#include "classroom/marks/grading.hpp"

namespace judge::app {

/// Adds the request's download and results to what no program may read. A workspace that grades,
/// alone or in shares, must have been opened with these options.
WorkspaceOptions for_grading(WorkspaceOptions options, const GradeRequest& request);

/// Judges the class, settles its marks, and writes every file of the results.
Grading grade(Workspace& workspace, const GradeRequest& request, const OnStep& on_step = unwatched);

/// Who handed in what.
struct Matching {
  std::vector<CourseProblem> problems;
  classroom::Class students;
  /// Why this class could not be graded as requested.
  std::optional<Error> obstacle;
};

/// Reads the download and the rules as `grade` would. Judges nothing, and writes nothing.
Matching match_class(Workspace& workspace, const GradeRequest& request);

}  // namespace judge::app
