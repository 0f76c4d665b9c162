#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"
#include "package/problem.hpp"

namespace judge::exporting {

struct Autograder {
  std::vector<CourseProblem> entries;
  /// problems[i] belongs to entries[i]. Their data must have been generated.
  std::vector<Problem> problems;
  /// Whether the autograder runs submissions with --sandbox none.
  bool is_unconfined = false;
};

/// The zip that Gradescope takes: its two scripts, the problems, and the running judge with the
/// libraries that it has loaded.
std::string autograder_zip(const Course& course, const Autograder& autograder);

/// Whether autograder_zip made this file.
bool is_autograder_zip(const fs::path& file);

}  // namespace judge::exporting
