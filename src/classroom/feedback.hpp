#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/marks/grading.hpp"
#include "language/language.hpp"

namespace judge::classroom {

/// All that a student may learn of a submission. It is built from a list of what is allowed, and
/// whatever goes to a student is written from it and never from a SubmissionResult.
struct Feedback {
  Verdict verdict = Verdict::je;
  /// The language's name: "C++". Empty when it could not be told.
  std::string language;
  Duration time_limit{};
  Bytes memory_limit;
  std::string compile_log;
  /// About the program, never about the package or its data.
  std::vector<std::string> notes;
  /// The samples and the tests marked full_feedback.
  std::vector<TestResult> open_tests;
  /// Of the other tests, in judging order. Even their names can tell what they hold.
  std::vector<std::optional<Verdict>> secret_verdicts;
  /// The subtasks of a scored package, as in SubmissionResult.
  std::vector<engine::GroupScore> groups;
  /// Only for a program that the tests rejected.
  std::optional<StressFinding> counterexample;
  /// The files as they were compiled.
  std::vector<File> files;
};

/// Reads the submission again. After a judge error there are no tests, since their messages and
/// verdicts are about the package.
Feedback feedback_for(const JudgedHandIn& graded, const std::vector<Language>& languages);

}  // namespace judge::classroom
