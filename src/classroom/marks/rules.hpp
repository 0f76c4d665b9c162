#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "classroom/git/commit_choice.hpp"
#include "classroom/marks/grading.hpp"
#include "classroom/marks/overrides.hpp"
#include "classroom/match/file_choice.hpp"
#include "classroom/roster/enrolment.hpp"
#include "classroom/roster/worksheet.hpp"

namespace judge::classroom {

/// Deadlines and overrides, as they bear on one grading. Whatever can be wrong with them is found
/// before any program is judged.
class TermRules {
 public:
  /// Without an `assignment`, each problem has the deadline of the one assignment that lists it.
  TermRules(const Course& course, const std::string& assignment,
            const std::vector<CourseProblem>& problems);

  /// The assignment that all the problems belong to, or null.
  const course::Assignment* assignment() const;
  /// Whether that assignment has problems that are not being graded.
  bool is_partial() const;
  /// Whether any of the problems is graded by commits.
  bool grades_commits() const;
  /// Whether the entry is about any of the problems being graded.
  bool concerns(const Override& entry) const;

  /// Throws if the entry could mean two students, or contradicts an earlier one.
  void add_override(const Override& entry, const Enrolment& enrolment, const Class& students);
  /// Takes the times of hand-ins and the students' own deadlines from a Moodle worksheet. Other
  /// sheets have none.
  void add_worksheet(const Roster& roster, const Pairing& pairing);

  /// What the overrides' `file` says. Throws if that is about a student who has no files.
  std::vector<FileChoice> file_choices(const Class& students) const;
  /// Whether an override's `in_full` applies. The second function records that in each hand-in.
  bool is_judged_in_full(std::size_t student, std::size_t problem) const;
  void mark_those_judged_in_full(Class& students) const;

  /// The commits that may count, by each student's history and own deadline. Empty if no problem is
  /// graded by commits.
  WantedCommits wanted_commits(const Class& students) const;
  /// Leaves each student only the hand-ins from their wanted commits, and lists the later commits
  /// as not judged. The download must have been read with those commits, and lateness assessed.
  void choose_commits(Class& students) const;

  /// Tells each hand-in how late it is, after all overrides and times have been added. Both the
  /// choice among attempts and the marks go by that. Adds what is doubtful about the rules to the
  /// class's doubts.
  void assess_lateness(Class& students) const;
  /// Adds the adjustments, and says where lateness could not be judged. The grading's students are
  /// those of the class, in its order.
  void apply(const Class& students, Grading& grading) const;
  /// Removes a student from a doubt once an override sets their mark, and drops a doubt that has
  /// lost all its students. Doubts that offer no override are kept.
  void drop_settled(std::vector<Doubt>& doubts, const Class& students) const;

  /// The deadline with the student's extension from the overrides, or else from the worksheet. The
  /// problem must have a deadline.
  course::Deadline own_deadline(std::size_t student, std::size_t problem) const;
  /// The rules for a class that consists of this student alone. Without one, it has no overrides.
  TermRules for_one(std::optional<std::size_t> student) const;

 private:
  class Marker;
  class Auditor;

  /// A deadline that Moodle gives to one student.
  struct SiteDue {
    course::Instant due;
    std::string reason;
  };
  /// What the worksheet says of one student.
  struct SiteRecord {
    WorksheetRow row;
    /// By the problem's place.
    std::map<std::size_t, SiteDue> dues;
    /// A deadline of theirs that cannot be read, as it is written.
    std::string unread_due;
  };

  static constexpr const char* override_not_applied = "An override was not applied";
  static constexpr const char* late_without_deadline = "Late work has no deadline to be late for";
  static constexpr const char* deadline_remedy =
      "For a penalty, give the assignment 'due' and 'late' in judge.yaml.";

  void add_site_dues(const Roster& roster, const std::vector<WorksheetRow>& rows,
                     std::size_t problem, std::vector<SiteRecord>& records);
  void doubt_common_due(const Roster& roster, std::size_t problem, const std::string& written,
                        const std::string& outcome, const std::string& remedy);
  void audit_worksheet(Class& students) const;
  /// Whether the download or a worksheet gives any time of handing in.
  bool knows_times(const Class& students) const;
  /// Raises a doubt for a Moodle download without its worksheet, if lateness would cost points.
  std::optional<Doubt> doubt_missing_times(const Class& students) const;
  void doubt_shared_problem(const Override& entry, const Student& student);
  /// Whether overrides score or excuse the problem with this id, or every problem if it is empty.
  bool sets_mark(std::size_t student, const std::string& problem) const;

  bool concerns(const Override& entry, std::size_t problem) const;
  /// Whether the entry is about everything being graded, as a whole.
  bool is_for_total(const Override& entry) const;
  const course::Deadline* deadline(std::size_t problem) const;
  bool grades_commits(std::size_t problem) const;
  CommitChoice commit_choice(const History& history, std::size_t student,
                             std::size_t problem) const;
  void keep_chosen_commits(std::size_t place, std::size_t problem, Class& students) const;
  /// Returns the most specific of the student's overrides that concern the problem and pass the
  /// test, or null.
  const Override* narrowest(std::size_t student, std::size_t problem,
                            bool (*test)(const Override&)) const;
  const Override* extension(std::size_t student, std::size_t problem) const;
  const Override* given_time(std::size_t student, std::size_t problem) const;
  /// Null if the worksheet gives none.
  const SiteDue* site_due(std::size_t student, std::size_t problem) const;
  /// When the work was handed in. If that is not known, it sets the hand-in's `time_fault`.
  std::optional<course::Instant> hand_in_time(std::size_t student, std::size_t problem,
                                              HandIn& hand_in) const;
  void assess(std::size_t student, std::size_t problem, HandIn& hand_in) const;
  /// Why a relevant entry can have no effect, or nothing.
  std::string fault_of(const Override& entry) const;

  const Course& course_;
  const std::vector<CourseProblem>& problems_;
  /// Parallel to the problems. Null for one that is in no assignment, or in several.
  std::vector<const course::Assignment*> assignments_;
  /// By the student's place in the class.
  std::map<std::size_t, std::vector<Override>> overrides_;
  std::map<std::size_t, SiteRecord> records_;
  /// By the problem's place, how much later the worksheet's due date is than that of judge.yaml. It
  /// is recorded only if no `site_timezone` is given, and `due_doubt_` then reports it.
  std::map<std::size_t, std::chrono::seconds> due_shifts_;
  /// By the problem's place, a later due date that most rows of the worksheet have, while other
  /// rows have that of judge.yaml. `due_doubt_` reports this too.
  std::map<std::size_t, course::Instant> moved_dues_;
  std::optional<Doubt> due_doubt_;
  std::vector<Doubt> doubts_;
  std::vector<std::string> warnings_;
};

}  // namespace judge::classroom
