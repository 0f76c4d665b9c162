#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/marks/grading.hpp"
#include "language/language.hpp"

/// All that a student may learn. Whatever goes to a student is rendered from these types, which
/// have no field for a secret test, for the package's own messages or for another student.
namespace judge::classroom {

/// A failure on a case that the student may see.
struct FailureView {
  /// The open test's name. Empty for a counterexample.
  std::string test;
  Verdict verdict = Verdict::wa;
  std::string message;
  /// The package's `feedback` has already been applied to it, and that member is empty.
  engine::Evidence evidence;
  /// The package's hint for a student who fails this test, or empty.
  std::string hint;
  std::vector<File> blocks;
};

struct CounterexampleView : FailureView {
  std::vector<std::string> args;
  bool is_minimal = false;
};

/// After a judge error it has no tests, since their messages and verdicts are about the package.
struct ResultView {
  Verdict verdict = Verdict::je;
  /// The language's name, such as "C++". Empty when it could not be told.
  std::string language;
  Duration time_limit{};
  Bytes memory_limit;
  std::string compile_log;
  /// These are about the program, never about the package or its data.
  std::vector<std::string> notes;
  /// In judging order, and empty for a test that was not run. Secret tests have nothing but a
  /// verdict, because even their names can tell what they hold.
  std::vector<std::optional<Verdict>> open_verdicts;
  std::vector<std::optional<Verdict>> secret_verdicts;
  /// Some tests were not run because of timeouts. A note says so.
  bool was_given_up = false;
  std::vector<FailureView> open_failures;
  /// The subtasks of a scored package, as in SubmissionResult.
  std::vector<engine::GroupScore> groups;
  std::vector<engine::TitledGroup> titled_groups;
  /// Only for a program that the tests rejected.
  std::optional<CounterexampleView> counterexample;
  /// If it comes from a secret test, it names no test and has only the fixed wording for its kind.
  Diagnosis diagnosis;
  /// The penalty's error is censored in the same way as the diagnosis.
  engine::Penalty penalty;
  /// The student's own files, in UTF-8.
  std::vector<File> files;
};

struct ProblemView {
  std::string id;
  double points = 0;
  /// The score is before adjustments, and the mark after them. A judge error can leave them empty.
  std::optional<double> score;
  std::optional<double> mark;
  /// Empty if nothing was handed in.
  std::optional<ResultView> result;
  /// Other names that a file for it may have.
  std::vector<std::string> names;
  course::Credit::Kind credit = course::Credit::Kind::by_package;
  std::vector<std::string> comments;
  bool is_excused = false;
};

struct StudentView {
  std::string title;
  std::string id;
  std::string name;
  /// The total after adjustments. Empty when excused, and after a judge error that no override
  /// settles.
  std::optional<double> total;
  double max_total = 0;
  bool is_excused = false;
  std::vector<ProblemView> problems;
  /// Their `origin` has been removed, since it is for the staff.
  std::vector<Adjustment> adjustments;
  /// What the student handed in that was not judged, by its path below their own folder.
  std::vector<Remark> unjudged;
  /// The comments on the assignment as a whole.
  std::vector<std::string> comments;
  /// The view is a group's, and shows only what the tests gave, since the members' marks may
  /// differ.
  bool leaves_out_own_marks = false;
};

/// The one place that decides what a student may see. It reads the student's files again.
StudentView student_view(const Grading& grading, const StudentMarks& student,
                         const std::vector<Language>& languages);

/// A program's files as UTF-8. Stale binaries and pictures are left out, unless there is nothing
/// else.
std::vector<File> shown_files(std::vector<File> files, const std::string& encoding);

/// What a student may learn now of an attempt on the server.
struct Disclosure {
  course::Feedback feedback = course::Feedback::full;
  /// While this holds, diagnoses of secret tests are withheld. Otherwise a student could learn a
  /// secret test bit by bit, from the lines that they name.
  bool may_try_again = true;
};

/// The verdict on the tests that students may see. A program that was not tested keeps its CE or
/// JE.
Verdict open_verdict_of(const SubmissionResult& result);

/// What a student may see of one attempt. The mark is left empty.
ProblemView attempt_view(JudgedHandIn work, const CourseProblem& problem, Disclosure disclosure,
                         const std::vector<Language>& languages);

/// What all the members of a group may see: their work, and nothing that is one member's own. If
/// the group has members who are not among `members`, nobody's adjustments or comments are shown.
StudentView group_view(const Grading& grading, const std::string& name,
                       const std::vector<std::size_t>& members, bool has_unknown_members,
                       const std::vector<Language>& languages);

}  // namespace judge::classroom
