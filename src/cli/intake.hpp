#pragma once

#include <string>
#include <vector>

#include "classroom/download/scan.hpp"
#include "cli/command.hpp"

namespace judge::cli {

/// The options of `grade` that say how to read a download.
struct IntakeArguments {
  std::string layout;
  std::string attempt;
  std::string name_encoding;
  bool dry_run = false;

  std::vector<Argument> arguments();
  /// Throws if a value is wrong. `assignment` may be empty.
  classroom::ScanOptions scan_options(const Course& course, const std::string& assignment,
                                      const std::vector<CourseProblem>& graded,
                                      const fs::path& out) const;
  /// Throws if --attempt is wrong. `assignment` may be null.
  course::AttemptRule attempt_rule(const course::Assignment* assignment) const;
};

/// What the students may be called. An empty path is passed over.
std::vector<std::string> words_in_sheets(const std::vector<std::string>& paths);

void print_matching(Session& session, const classroom::Class& found,
                    const std::vector<CourseProblem>& graded);

}  // namespace judge::cli
