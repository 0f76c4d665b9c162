#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/marks/rules.hpp"
#include "classroom/roster/gradebook.hpp"
#include "cli/command.hpp"

namespace judge::cli {

/// The options of `judge grade` that turn scores into marks.
struct RuleOptions {
  std::string roster;
  std::string overrides;
  std::string gradebook;
  std::string gradebook_column;
  std::string gradebook_points;

  void add_to(Command& command);
};

/// The roster, the deadlines, the overrides and the gradebook of one grading.
class GradeRules {
 public:
  /// Reads and checks every file, and gives the class its real names, its absent students and the
  /// lateness of its attempts.
  GradeRules(const RuleOptions& options, const Course& course, const std::string& assignment,
             const std::vector<CourseProblem>& problems, const fs::path& out,
             classroom::Class& students);

  /// The assignment that all the problems belong to, or null.
  const course::Assignment* assignment() const { return rules_.assignment(); }
  /// The file to import that will be written. Empty if there is none.
  fs::path import_file() const;

  /// Adjusts the marks, compares them with the earlier results, and writes the file to import.
  void apply(Grading& grades) const;

 private:
  void open_export(const std::vector<CourseProblem>& problems, classroom::Enrolment& enrolment);
  void read_decisions(const Course& course, const std::vector<CourseProblem>& problems,
                      classroom::Enrolment& enrolment);
  void write_import(Grading& grades) const;

  const RuleOptions& options_;
  fs::path out_;
  const classroom::Class& class_;
  classroom::TermRules rules_;
  std::optional<classroom::Gradebook> gradebook_;
};

}  // namespace judge::cli
