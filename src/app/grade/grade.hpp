#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "app/workspace.hpp"
#include "classroom/class.hpp"
#include "classroom/marks/grading.hpp"
#include "course/course.hpp"

namespace judge::app {

/// What is graded, and how. A share stores it, so that its merge can repeat it. Whatever is empty
/// was not given.
struct GradeRequest {
  /// A course site's download, or a folder of students.
  std::string submissions;
  /// The folder of results.
  std::string out = "graded";
  /// The assignment whose problems are graded if none are named. If it is empty too, all problems
  /// are graded.
  std::string assignment;
  std::vector<std::string> problems;

  /// How to read the download.
  std::optional<classroom::Layout> layout;
  std::optional<course::AttemptRule> attempt;
  std::string name_encoding;

  /// What turns scores into marks.
  std::string roster;
  /// A YAML file among them replaces the course's own. Sheets only add to it.
  std::vector<std::string> overrides;
  std::string gradebook;
  std::string gradebook_column;
  std::optional<double> gradebook_points;

  /// Whether to look for each program's smallest failing input, and on how many inputs.
  bool stress = false;
  std::optional<std::size_t> stress_runs;
  /// A file for Gradescope's results, which are for a class of one.
  std::string gradescope_results;
  bool no_diagnosis = false;
  /// Whether a Moodle worksheet gets a summary where it has no comment.
  bool gradebook_comments = false;
  /// For work from `judge serve`, a Canvas download whose file names give the pages a way back.
  std::string canvas_download;

  static void fields(auto& self, auto& each) {
    each(self.submissions, self.out, self.assignment, self.problems, self.layout, self.attempt);
    each(self.name_encoding, self.roster, self.overrides, self.gradebook, self.gradebook_column);
    each(self.gradebook_points, self.stress, self.stress_runs, self.gradescope_results);
    each(self.no_diagnosis, self.gradebook_comments, self.canvas_download);
  }
};

/// The names of files in the folder of results.
constexpr std::string_view results_file = "results.json";
constexpr std::string_view marks_file = "grades.csv";
constexpr std::string_view marking_sheet_file = "marking-sheet.csv";

/// Adds the request's download and results to the paths that no program may read. A workspace that
/// grades, alone or in shares, must have been opened with the options that this returns.
WorkspaceOptions for_grading(WorkspaceOptions options, const GradeRequest& request);

/// Judges the class, settles its marks, and writes every file of the results.
Grading grade(Workspace& workspace, const GradeRequest& request, const OnStep& on_step = unwatched);

/// Who handed in what.
struct Matching {
  std::vector<CourseProblem> problems;
  classroom::Class students;
  std::vector<classroom::DoubtGroup> needs_a_look;
  /// Why this class could not be graded as requested.
  std::optional<Error> obstacle;
};

/// Reads the download and the rules as `grade` would. Judges nothing, and writes nothing.
Matching match_class(Workspace& workspace, const GradeRequest& request);

}  // namespace judge::app
