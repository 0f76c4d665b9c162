#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/units.hpp"
#include "base/verdict.hpp"
#include "engine/diagnose/diagnosis.hpp"
#include "engine/doubt.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// What a package has for the student who fails a test. Every text is printable and cut.
struct Feedback {
  /// Each flag means that students may not see the teacher's message, input or answer. They are
  /// shown the text in the field after the flag instead, which may be empty.
  bool hides_message = false;
  std::string message;
  bool hides_input = false;
  std::string input;
  bool hides_answer = false;
  std::string expected;
  std::string hint;
  /// The test's arguments and files, and an example of the dialogue, each under its title.
  std::vector<File> blocks;

  static void fields(auto& self, auto& each) {
    each(self.hides_message, self.message, self.hides_input, self.input);
    each(self.hides_answer, self.expected, self.hint, self.blocks);
  }
};

/// What a failed test looked like. Every text is printable and cut to a readable size.
struct Evidence {
  std::string input;
  std::string expected;
  std::string actual;
  std::string error_output;
  /// "line 2, token 3: expected '07', found '7'", or empty.
  std::string difference;
  /// What an interactive program (">") and its interactor ("<") said, with "---" between passes.
  std::string transcript;
  Feedback feedback;
  /// A unit test has no input and no answer. `actual` is whatever the code printed, and `assertion`
  /// has each check that failed, with its line and its values.
  bool is_unit_test = false;
  std::string assertion;

  static void fields(auto& self, auto& each) {
    each(self.input, self.expected, self.actual, self.error_output, self.difference);
    each(self.transcript, self.feedback, self.is_unit_test, self.assertion);
  }
};

constexpr std::string_view transcript_title = "Transcript (< to the program, > from it)";

/// What a checker gave a test, beside its verdict.
struct Award {
  enum class Kind { none, points, share };

  Kind kind = Kind::none;
  /// A share of 1 is all that the test is worth.
  double value = 0;
};

/// What the text around an output's answers has to do with its verdict. Every text here is
/// printable, and may reveal something of the test.
struct Wording {
  enum class Kind {
    plain,
    /// The output is right once its prompts and labels are removed.
    amid_labels,
    /// The output is wrong even then, but a person might find the right answer in it.
    unclear
  };

  Kind kind = Kind::plain;
  /// These three are set for amid_labels. `extra` holds the first prompts and labels, each in
  /// quotes. `without_input` is the first line that the program prints when it has no input, so it
  /// reveals nothing of any test. `award` is what the checker gives the output without them.
  std::string extra;
  std::string without_input;
  Award award;
  /// Where an accepted output differs from the answer in letter case, or empty.
  std::string case_difference;
  /// Whether a failed output is not UTF-8, while the answer has characters beyond ASCII.
  bool may_be_legacy_text = false;

  static void fields(auto& self, auto& each) {
    each(self.kind, self.extra, self.without_input, self.award, self.case_difference);
    each(self.may_be_legacy_text);
  }
};

/// Why a test failed, where its verdict has several causes that are treated differently.
enum class Cause : std::uint8_t {
  other,
  /// RTE: the program ended itself with a status other than 0.
  exit_status,
  /// RTE: a signal ended it.
  signal,
  /// WA: the output is right but for its letter case.
  letter_case,
  /// WA: the test framework skipped the case.
  skipped
};

struct TestResult {
  std::string name;
  /// Empty when the test was skipped.
  std::optional<Verdict> verdict;
  Duration time{};
  Bytes memory;
  /// Why it failed, in a student's words. Printable.
  std::string message;
  /// The rule that the checker says was broken, or empty. The message names it too. Printable.
  std::string rule;
  /// What the checker said of an output that it accepted. For authors.
  std::string remark;
  /// A mistake that did not decide the verdict, such as a misnamed output file. Printable.
  std::string note;
  Award award;
  /// Kept for the first few failures of a submission, and for failures that a student may see.
  std::optional<Evidence> evidence;
  /// Whether a student may see more of this test than its verdict.
  bool full_feedback = false;
  /// All that the checker wrote for the judges, where the problem expects messages. Any bytes.
  std::string judge_message;
  /// Used only to write the submission's notes and doubts. No report reads it.
  Wording wording;
  /// Used for the submission's notes and doubts, and for the diagnosis.
  Cause cause = Cause::other;
};

/// What a group of a scored package came to, on the package's own scale.
struct GroupScore {
  std::string name;
  /// 0 for the whole problem, 1 for its groups, and so on.
  std::size_t depth = 0;
  double score = 0;
  /// Empty if there is no bound.
  std::optional<double> max_score;
  /// The name of a group that this one depends on and that did not pass, or empty.
  std::string unmet_need;
};

/// How a submission did on a group of the package's hints.yaml. All of it is for students.
struct TitledGroup {
  std::string name;
  std::string title;
  /// Empty unless the program lost credit in the group.
  std::string hint;
  std::size_t tests = 0;
  /// A test that earned only a part of its worth counts as failed. Tests in neither count were not
  /// run.
  std::size_t passed = 0;
  std::size_t failed = 0;

  static void fields(auto& self, auto& each) {
    each(self.name, self.title, self.hint, self.tests, self.passed, self.failed);
  }
};

/// What `give_up_after` left out.
struct GaveUp {
  /// How many timeouts in a row led to giving up.
  std::size_t after = 0;
  /// The tests that would otherwise have been run. 0 if the program was not given up.
  std::size_t tests = 0;

  explicit operator bool() const { return tests > 0; }
};

/// Removes the noise of binary fractions: 0.1 + 0.2 is 0.3, and three thirds are 1.
inline double tidy_points(double points) {
  constexpr double steps = 1e9;
  // Adding zero turns -0 into 0.
  return std::round(points * steps) / steps + 0.0;
}

/// What a memory error has cost, under the course's `penalties`.
struct Penalty {
  double points = 0;
  /// What the tests gave.
  double score_before = 0;
  /// Empty when there is no penalty.
  Diagnosis error;

  explicit operator bool() const { return static_cast<bool>(error); }

  static void fields(auto& self, auto& each) { each(self.points, self.score_before, self.error); }
};

/// One submission judged on one problem.
struct SubmissionResult {
  std::string problem;
  /// Empty if the language could not be determined.
  std::string language;
  std::string sandbox;
  Verdict verdict = Verdict::je;
  /// One printable line on a rejection: the first failing test's message, or the cause of CE or JE.
  std::string message;
  /// What the tests gave, less the penalty. Empty after a judge error.
  std::optional<double> score;
  /// Infinite for a package's own scale that has no bound.
  double max_score = 0;
  /// Filled only if the package's own rules made the score. The whole problem comes first, and each
  /// group comes before its parts.
  std::vector<GroupScore> groups;
  /// Empty after CE and JE, and if none of their tests was run.
  std::vector<TitledGroup> titled_groups;
  /// The limits that applied, with the language's time factor.
  Duration time_limit{};
  Bytes memory_limit;
  /// The files that the program had to use.
  course::FileIo files;
  std::string compile_log;
  /// For the teacher: all notes, on the package as well as on the program.
  std::vector<std::string> notes;
  /// What the teacher should look at, such as a guess that may have caused a rejection.
  std::vector<Doubt> doubts;
  /// Empty after CE.
  std::vector<TestResult> tests;
  /// A log that students may not see. It holds the details of a JE, such as the checker's compiler
  /// log, or the log of a CE that quotes the package's code.
  std::string judge_log;
  /// The notes on the program, which its author may read.
  std::vector<std::string> student_notes;
  /// The problem has only samples, as in a practice kit, so the score is not a real mark.
  bool is_on_samples_only = false;
  Diagnosis diagnosis;
  GaveUp gave_up;
  Penalty penalty;
};

}  // namespace judge::engine

namespace judge {
using engine::SubmissionResult;
using engine::TestResult;
}  // namespace judge
