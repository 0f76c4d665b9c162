#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "authoring/stress/result.hpp"
#include "engine/build/build_submission.hpp"
#include "engine/engine.hpp"
#include "engine/submission/submission.hpp"
#include "package/problem.hpp"

namespace judge::authoring {

class StressPackage;

enum class StressStage { searching, shrinking };

struct StressOptions {
  std::uint64_t seed = 1;
  /// How many inputs to try. Unless given: every test and edge case, and then a thousand more.
  std::optional<std::size_t> runs;
  /// Every valid input instead, simplest first.
  bool is_exhaustive = false;
  /// False leaves out the package's own tests, for a program that is known to pass them.
  bool with_tests = true;
  /// Whether to look for the line at which a submission goes wrong on its counterexample.
  bool diagnoses = false;
  /// For shrinking; zero for none. Unless given: seconds for a TLE, and minutes for the rest.
  std::optional<Duration> shrink_time;
  /// Inputs for which this holds are neither tried nor shrunk to. Asked from any thread.
  std::function<bool(const std::string& input)> is_barred;
  /// Told of the runs so far, from any thread. The total is 0 while shrinking.
  std::function<void(StressStage stage, std::size_t done, std::size_t total)> on_progress;
};

/// Looks for the smallest input on which a program disagrees with a problem's reference. The result
/// is the same for any number of workers, as far as the program and the clock allow. One tester
/// serves any number of programs, from any thread.
class StressTester {
 public:
  enum class Needs { new_inputs, own_tests };

  /// The problem must outlive it. With a recipe, it may have been loaded without its secret tests.
  /// Throws unless it has a reference, and a schema or a generator program. With `own_tests`, it
  /// may have only tests. Each of `bounds` is such as "n=1..8", and no input outside them is tried.
  StressTester(Engine& engine, const Problem& problem, Needs needs = Needs::new_inputs,
               const std::vector<std::string>& bounds = {});
  ~StressTester();

  /// A failure of ours or of the package is returned as JE. Throws only if an exhaustive test is
  /// asked for and is not possible, or if the submission passes and only tests could be tried.
  StressResult test(const Submission& submission, const StressOptions& options = {});
  /// The same for a program that has been built. There is no diagnosis.
  StressResult test(const Program& program, const StressOptions& options = {});
  /// Adds the diagnosis of the result's counterexample, if it has one.
  void diagnose(const engine::BuiltSubmission& build, StressResult& result);

 private:
  StressResult conduct(const StressOptions& options,
                       const std::function<void(StressResult&)>& work);

  std::unique_ptr<StressPackage> package_;
};

}  // namespace judge::authoring
