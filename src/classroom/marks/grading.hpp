#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.hpp"
#include "classroom/doubts.hpp"
#include "course/course.hpp"
#include "engine/result.hpp"

namespace judge::classroom {

/// What `grade --stress` found out about one submission. It never changes a mark.
struct StressFinding {
  /// AC when no failing input was found, and JE when the search itself failed.
  Verdict verdict = Verdict::ac;
  /// The rule that broke, or the cause of JE. One printable line.
  std::string message;
  std::uint64_t runs = 0;
  std::uint64_t seed = 0;

  engine::Evidence evidence;
  std::vector<std::string> args;
  /// The digest of the whole input, since the evidence may be cut.
  Digest input;
  /// Shrinking came to its end.
  bool is_minimal = false;
  /// Shrinking ran out of its budget, and may get further another time. Such a finding is not
  /// stored.
  bool is_cut_short = false;
  /// It may give a secret test away, and so is for the teacher alone.
  bool is_secret = false;
  Diagnosis diagnosis;
  /// The input is also that of a secret test, however it was found.
  bool equals_secret_test = false;

  bool has_counterexample() const { return verdict != Verdict::ac && verdict != Verdict::je; }

  static void fields(auto& self, auto& each) {
    each(self.verdict, self.message, self.runs, self.seed, self.evidence);
    each(self.args, self.input, self.is_minimal, self.is_cut_short, self.is_secret, self.diagnosis);
    each(self.equals_secret_test);
  }
};

/// A submission's test results in a tenth of their size: a large class has a million.
class PackedTests {
 public:
  PackedTests() = default;
  explicit PackedTests(const std::vector<TestResult>& tests);

  std::vector<TestResult> unpack() const;

  static void fields(auto& self, auto& each) { each(self.bytes_); }

 private:
  std::string bytes_;
};

struct JudgedHandIn {
  /// The result without its tests, which are in `tests`.
  SubmissionResult result;
  /// The candidate that counts: its path, its time, its repairs and its files.
  HandIn hand_in;
  /// SHA-256 of the files that were judged, in hex. Empty if they could not be read.
  std::string digest;
  /// Empty unless it was stress-tested.
  std::optional<StressFinding> stress;
  PackedTests tests;
  /// The model of the CPU that it ran on.
  std::string cpu;

  void set_result(SubmissionResult whole);
  SubmissionResult whole_result() const;
  /// Whether the student may see the input that the stress test found.
  bool shows_counterexample() const {
    return result.verdict != Verdict::ac && stress && stress->has_counterexample() &&
           !stress->is_secret;
  }
};

/// A rule of the course, or a decision of the teacher's, that bears on one student's marks.
struct Adjustment {
  enum class Kind { extension, late, manual, excused, adjust };

  /// The override behind a manual score or an `adjust`. It is not for students.
  struct Origin {
    std::string place;
    /// The number in the entry. `points` may differ, since no mark goes below 0.
    double given = 0;
    /// The code of the work that it was given for, from StudentMarks::work_code.
    std::string work;
  };

  Kind kind = Kind::late;
  /// Its place among the class's problems. Empty when it is about the whole assignment.
  std::optional<std::size_t> problem;
  /// What it adds: negative for a penalty, and 0 for an extension.
  double points = 0;
  /// The problem's mark, or the total, after it. Empty while a judge error leaves that unknown.
  std::optional<double> mark;
  /// The reason for the student to read: "2 days late (handed in 2026-11-02 09:15)". It may hold
  /// any bytes.
  std::string reason;
  std::optional<Origin> origin;
  /// For an excusal, the reason as it reads after a label that already says "Excused".
  std::string after_label;
};

/// What a member of staff wrote to a student.
struct Comment {
  /// The problem's place among the class's problems. Empty if the comment is about the whole
  /// assignment.
  std::optional<std::size_t> problem;
  /// Any bytes.
  std::string text;

  bool operator==(const Comment&) const = default;
};

/// "extension", "late", "manual", "excused" or "adjust"
std::string_view to_string(Adjustment::Kind kind);

/// A student whose marks differ from those of the last grading.
struct MarkChange {
  std::string id;
  std::string name;
  /// The totals. Empty after a judge error, when excused, and when not in that grading.
  std::optional<double> before;
  std::optional<double> after;
  /// "sum: a different submission was judged (was WA, now AC)"
  std::vector<std::string> reasons;
};

struct StudentMarks {
  std::string id;
  std::string name;
  /// Parallel to the class's problems. Empty where nothing was handed in.
  std::vector<std::optional<JudgedHandIn>> submissions;
  /// In the order in which they apply.
  std::vector<Adjustment> adjustments;
  /// The student is excused from the whole assignment, and so has no total.
  bool excused = false;
  /// The course site marked the work as late, without saying by how much.
  bool marked_late = false;
  std::vector<Remark> unjudged;
  std::vector<Comment> comments;

  /// The stem for the names of files about the student: "ada", or "exampleada-101".
  std::string file_stem() const;
  /// The score before adjustments. It is 0 where nothing was handed in, and empty after a judge
  /// error.
  std::optional<double> score(std::size_t problem) const;
  /// Empty where nothing was handed in.
  std::optional<Verdict> verdict(std::size_t problem) const;
  /// The score after adjustments.
  std::optional<double> mark(std::size_t problem) const;
  /// The total after adjustments. Empty when excused, and after a judge error that no override
  /// settles.
  std::optional<double> total() const;
  bool is_excused_from(std::size_t problem) const;
  /// A short code for the contents of the work for one problem, or for all if none is given.
  std::string work_code(std::optional<std::size_t> problem) const;
};

/// A short code for the digests of some work. An empty digest stands for nothing handed in.
std::string work_code(const std::vector<std::string>& digests);

/// What went into the file that the teacher imports. The lists are of names.
struct GradebookSummary {
  std::string file;
  std::string column;
  /// What the column is out of, if that is known.
  std::optional<double> points;
  std::size_t filled = 0;
  std::vector<std::string> left_blank;
  std::vector<std::string> not_in_gradebook;
  std::vector<std::string> not_graded;
  /// What importing the file would lose, or would not do.
  std::vector<Doubt> doubts;
  /// How many rows of a Moodle worksheet got a summary. Empty if the sheet has no place for one.
  std::optional<std::size_t> summaries;
};

/// What went into the zip of pages that the teacher uploads to the course site.
struct FeedbackSummary {
  std::string file;
  std::size_t pages = 0;
  /// The students who get no page. Each Remark has the student's name as its path.
  std::vector<Remark> left_out;
};

struct Grading {
  std::string title;
  std::string sandbox;
  /// The layout that the class was found in, and the folder of its students below what was given.
  Layout layout = Layout::folders;
  std::string root;
  std::vector<CourseProblem> problems;
  std::vector<StudentMarks> students;
  std::vector<Remark> unmatched;
  /// In the order in which they arose.
  std::vector<Doubt> doubts;
  /// The same doubts, grouped as reports show them.
  std::vector<DoubtGroup> needs_a_look;
  /// About the problems or the grading, not about any one student.
  std::vector<std::string> warnings;
  /// The marks that have changed since the last grading into the same folder. Empty if there was
  /// none to compare with.
  std::optional<std::vector<MarkChange>> changes;
  std::optional<GradebookSummary> gradebook;
  /// The encoding that judge.yaml states for files that are not Unicode, or empty.
  std::string encoding;
  std::optional<FeedbackSummary> feedback;
  /// Why work from `judge serve` gets no zip of pages, with the remedy.
  std::string why_no_feedback;

  double max_total() const;
  /// The student's total on a gradebook's scale, on which full marks are `points`. If no points are
  /// on offer there is nothing to scale by, and the total stays as it is.
  std::optional<double> total_out_of(double points, const StudentMarks& student) const;
  /// The name, and the id too if another student has that name.
  std::string label(const std::string& id, const std::string& name) const;
  std::string label(const StudentMarks& student) const { return label(student.id, student.name); }
  /// The students whom a judge error left without a total.
  std::size_t count_ungraded() const;
};

using engine::tidy_points;

}  // namespace judge::classroom

namespace judge {
using classroom::Grading;
}  // namespace judge
