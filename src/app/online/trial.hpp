#pragma once

#include <optional>
#include <string>

#include "app/online/served_problem.hpp"
#include "engine/submission/submission.hpp"

namespace judge::app {

/// What a student's program did on an input of their own. Nothing is checked, and no attempt is
/// used up. Every text is printable and cut.
struct TrialResult {
  /// AC if it ended well. If the problem takes no input, it is only compiled.
  Verdict verdict = Verdict::je;
  std::string message;
  std::string compile_log;
  bool has_run = false;
  std::string output;
  std::string errors;
  Duration time{};
};

struct Trial {
  std::string problem;
  /// The names of the files.
  std::string name;
  /// The program and the input are released once there is a result.
  Submission program;
  std::string input;
  std::optional<TrialResult> result;
};

/// Throws for a failure of ours or of the package.
TrialResult run_trial(Engine& engine, const ServedProblem& served, const Trial& trial);

}  // namespace judge::app
