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
  /// Its `feedback` has been applied, and is empty.
  engine::Evidence evidence;
  /// As in engine::Feedback.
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
  /// Of a secret test, it has no name and only the fixed wording of its kind.
  Diagnosis diagnosis;
  /// Its error is told as a diagnosis is.
  engine::Penalty penalty;
  /// The student's own files, in UTF-8.
  std::vector<File> files;
};

struct ProblemView {
  std::string id;
  double points = 0;
  /// As in StudentMarks.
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
  /// As in StudentMarks.
  std::optional<double> total;
  double max_total = 0;
  bool is_excused = false;
  std::vector<ProblemView> problems;
  /// Without their origins.
  std::vector<Adjustment> adjustments;
  /// What the student handed in that was not judged, by its path below their own folder.
  std::vector<Remark> unjudged;
  /// Those on the whole assignment.
  std::vector<std::string> comments;
  /// It is a group's, and has only what the tests gave, since a member's own mark may differ.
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
  /// Whoever can try again could read a secret test through the lines that diagnoses name.
  bool may_try_again = true;
};

/// The verdict on the tests that students may see, or else that of a program that was not tested.
Verdict open_verdict_of(const SubmissionResult& result);

/// As student_view, for one attempt. The mark is left empty.
ProblemView attempt_view(JudgedHandIn work, const CourseProblem& problem, Disclosure disclosure,
                         const std::vector<Language>& languages);

/// What all the members of a group may see: their work, and nothing that is one member's own. If
/// the group has members who are not among `members`, nobody's adjustments or comments are shown.
StudentView group_view(const Grading& grading, const std::string& name,
                       const std::vector<std::size_t>& members, bool has_unknown_members,
                       const std::vector<Language>& languages);

}  // namespace judge::classroom
