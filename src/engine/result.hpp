#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace judge {

enum class Verdict { ac, wa, tle, mle, ole, rte, ce, je };

/// "WA"
constexpr std::string_view to_string(Verdict verdict) {
  constexpr std::string_view codes[] = {"AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"};
  return codes[static_cast<int>(verdict)];
}

/// "wrong answer"
constexpr std::string_view in_words(Verdict verdict) {
  constexpr std::string_view words[] = {"accepted",
                                        "wrong answer",
                                        "time limit exceeded",
                                        "memory limit exceeded",
                                        "output limit exceeded",
                                        "run-time error",
                                        "compile error",
                                        "judge error"};
  return words[static_cast<int>(verdict)];
}

/// What a failed test looked like. Every text is printable and cut to a readable size.
struct Evidence {
  std::string input;
  std::string expected;
  std::string actual;
  std::string error_output;
  /// "line 2, token 3: expected '07', found '7'", or empty.
  std::string difference;
};

struct TestResult {
  std::string name;
  /// Empty when the test was skipped.
  std::optional<Verdict> verdict;
  Duration time{};
  Bytes memory;
  /// Why it failed, in a student's words. Printable.
  std::string message;
  /// Kept for the first few failures of a submission, and for failures that a student may see.
  std::optional<Evidence> evidence;
  /// Whether a student may see more of this test than its verdict.
  bool full_feedback = false;
};

/// One submission judged on one problem.
struct RunResult {
  std::string problem;
  /// Empty when it could not be told.
  std::string language;
  std::string sandbox;
  Verdict verdict = Verdict::je;
  /// One printable line on a rejection: the first failing test's message, or the cause of CE or JE.
  std::string message;
  /// Empty after a judge error.
  std::optional<double> score;
  double max_score = 0;
  /// The limits that applied, with the language's time factor.
  Duration time_limit{};
  Bytes memory_limit;
  std::string compile_log;
  std::vector<std::string> notes;
  /// A guess about the submission that may have caused its rejection. For the teacher.
  std::string doubt;
  /// Empty after CE.
  std::vector<TestResult> tests;
  /// What stands behind a JE's message, such as the checker's compiler log. Not for students.
  std::string judge_log;
};

}  // namespace judge
