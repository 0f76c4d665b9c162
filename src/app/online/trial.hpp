#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/online/served_problem.hpp"
#include "engine/submission/submission.hpp"

namespace judge::app {

/// One run of a student's program. Every text is printable and cut.
struct TrialRun {
  /// The name of the unit-test case. Empty for a run on an input.
  std::string name;
  /// AC if the program ended well, or the case passed.
  Verdict verdict = Verdict::je;
  std::string message;
  std::string assertion;
  std::string output;
  std::string errors;
  Duration time{};
};

/// What a student's program did on an input of their own. No output is checked, and no attempt is
/// used up.
struct TrialResult {
  /// AC if it could be run, whatever came of that.
  Verdict verdict = Verdict::je;
  std::string message;
  std::string compile_log;
  /// Whether `runs` has the cases of a test file, and not the one run on an input.
  bool is_of_cases = false;
  std::vector<TrialRun> runs;
  /// The number of unit-test cases that were not run, so that other students need not wait long.
  std::size_t cases_left_out = 0;
  /// Why the code does not compile with the problem's unit tests, if it does with the student's.
  std::string misfit;
};

struct Trial {
  std::string problem;
  /// The names of the files.
  std::string name;
  /// The program and the input are released once there is a result.
  Submission program;
  /// What the student typed to try the program on. ServedProblem::own_input tells what kind of text
  /// that is.
  std::string input;
  std::optional<TrialResult> result;
};

/// What the student has typed. For unit tests, an empty box stands for the given test file.
std::string input_for_trial(const Problem& problem, const std::string& typed);

/// Throws for a failure of ours or of the package.
TrialResult run_trial(Engine& engine, const ServedProblem& served, const Trial& trial);

}  // namespace judge::app
