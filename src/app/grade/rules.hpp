#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/grade/grade.hpp"
#include "app/workspace.hpp"
#include "classroom/download/site_name.hpp"
#include "classroom/marks/rules.hpp"
#include "classroom/roster/gradebook.hpp"

namespace judge::app {

/// The people in the request's sheets. A sheet's errors are ignored here, and reported by
/// GradeRules.
classroom::KnownPeople people_in_sheets(const Workspace& workspace, const GradeRequest& request);

/// The roster, the deadlines, the overrides and the gradebook of one grading.
class GradeRules {
 public:
  /// Reads and checks every file, and gives the class its real names, its absent students and the
  /// lateness of its attempts.
  GradeRules(const Workspace& workspace, const GradeRequest& request,
             const std::vector<CourseProblem>& problems, classroom::Class& students);

  /// The assignment that all the problems belong to, or null.
  const course::Assignment* assignment() const { return rules_.assignment(); }
  /// The file to import that will be written. Empty if there is none.
  fs::path import_file() const;
  /// Whether that file is there, and shows by itself that an earlier grading wrote it.
  bool has_earlier_import() const;

  std::vector<classroom::FileChoice> file_choices() const { return rules_.file_choices(class_); }
  classroom::WantedCommits wanted_commits() const { return rules_.wanted_commits(class_); }
  void choose_commits(classroom::Class& students) const { rules_.choose_commits(students); }
  void adjust_marks(Grading& grading) const;
  /// Returns the file to import, if there is one, with its path as its name. The grading records
  /// what went into it.
  std::optional<File> make_import(Grading& grading) const;
  /// Writes the sheet for assistants to copy, unless someone has filled in the one that is there.
  void write_marking_sheet(Grading& grading) const;
  /// Groups the doubts by cause, and gives them override lines that the course's overrides file
  /// accepts as they are.
  std::vector<classroom::DoubtGroup> needs_a_look(std::vector<Doubt> doubts) const;

 private:
  classroom::Roster read_sheet(const std::string& name) const;
  void open_export(const std::vector<CourseProblem>& problems,
                   const std::optional<classroom::Roster>& roster);
  /// Finds the way back through a course site for work that was handed in to `judge serve`.
  void address_pages(const classroom::Roster& sheet, const classroom::Pairing& pairing,
                     const std::vector<CourseProblem>& problems, classroom::Class& students);
  void read_decisions(const std::vector<CourseProblem>& problems, classroom::Enrolment& enrolment);
  /// The title of the marks' column, where there is no export to take it from.
  std::string column_title(const Grading& grading) const;

  const Workspace& workspace_;
  const GradeRequest& request_;
  fs::path out_;
  const classroom::Class& class_;
  classroom::TermRules rules_;
  std::optional<classroom::Gradebook> gradebook_;
  std::vector<std::string> warnings_;
  /// Why work from `judge serve` gets no zip of pages, with the remedy.
  std::string why_no_feedback_;
};

}  // namespace judge::app
