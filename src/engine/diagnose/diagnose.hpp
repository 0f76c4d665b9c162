#pragma once

/// Finds the line at which a rejected program goes wrong, by running it again with instruments.
///
/// Nothing here changes a verdict. An instrument that is missing, fails or finds nothing only means
/// that there is no diagnosis.

#include <optional>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "engine/result.hpp"
#include "engine/submission/sources.hpp"

namespace judge::engine {

/// A run on which the program was rejected.
struct FailedRun {
  /// The test whose name, arguments, limits and files apply.
  Test test;
  bool is_secret = false;
  /// An input that was made on the spot, with its answer. Otherwise they are the test's.
  std::optional<std::string> input;
  std::string answer;
  Verdict verdict = Verdict::wa;
  Cause cause = Cause::other;
  Duration time{};
  bool has_error_output = false;
};

/// Whether a program's values on this test could reveal something that students must not see.
bool is_secret_test(const Problem& problem, const Test& test);

/// Completes a diagnosis with the test's name, and with the name that its file was handed in under.
Diagnosis on_test(Diagnosis diagnosis, const Sources& sources, const Test& test, bool is_secret);

/// The few failed tests that are worth running again, best first. They are the smallest test of
/// each verdict, with those that students may see before the others.
std::vector<FailedRun> failed_runs(const Problem& problem, const std::vector<TestResult>& results);

/// The first fault that one of the runs shows. The program must have been built from the sources.
/// It goes through the store, and throws only Cancelled.
Diagnosis diagnose(Engine& engine, const Problem& problem, const Sources& sources,
                   const Program& program, const std::vector<FailedRun>& runs);

}  // namespace judge::engine
