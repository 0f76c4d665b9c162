#pragma once

// The authoring library holds a problem author's tools. generate/ makes test data from a recipe,
// and stress/ searches for an input on which a program fails. verify/ checks a whole package, and
// mutate/ measures its tests by the mistakes that they catch. draft/ drafts a schema from the
// tests.
//
// It reads packages, and writes test data, schemas, recipes and locks into them. The test data of a
// read-only package goes to a spare folder. It also uses temporary files and the engine's store. It
// runs programs only through the engine. It reads the clock to limit shrinking and to tell whether
// a file has just changed, and it uses no network or terminal.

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
  /// How many inputs to try. The default is every test and edge case, and then a thousand more.
  std::optional<std::size_t> runs;
  /// Whether to try every valid input instead, simplest first.
  bool is_exhaustive = false;
  /// False leaves out the package's own tests, for a program that is known to pass them.
  bool with_tests = true;
  /// Whether to look for the line at which a submission goes wrong on its counterexample.
  bool diagnoses = false;
  /// The time allowed for shrinking, where zero turns it off. The default is two minutes, or from 5
  /// to 60 seconds for a TLE.
  std::optional<Duration> shrink_time;
  /// An input for which this returns true is never tried, not even while shrinking. It may be
  /// called from any thread.
  std::function<bool(const std::string& input)> is_barred;
  /// It is given the number of runs so far, from any thread. The total is 0 while shrinking.
  std::function<void(StressStage stage, std::size_t done, std::size_t total)> on_progress;
};

/// Looks for the smallest input on which a program disagrees with a problem's reference. The result
/// is the same for any number of workers, as far as the program and the clock allow. One tester
/// serves any number of programs, from any thread.
class StressTester {
 public:
  enum class Needs { new_inputs, own_tests };

  /// The problem must outlive the tester. If it has a recipe, it may have been loaded without its
  /// secret tests. Throws unless it has a reference, and a schema or a generator program. With
  /// `own_tests`, having tests is enough. Each of `bounds` is a text such as "n=1..8", and no input
  /// outside them is tried.
  StressTester(Engine& engine, const Problem& problem, Needs needs = Needs::new_inputs,
               const std::vector<std::string>& bounds = {});
  ~StressTester();

  /// A failure of judge or of the package is returned as JE. This throws only if an exhaustive test
  /// is asked for and is not possible, or if the submission passes the tests and the problem has no
  /// way to make other inputs.
  StressResult test(const Submission& submission, const StressOptions& options = {});
  /// Tests a program that has been built already. The result has no diagnosis.
  StressResult test(const Program& program, const StressOptions& options = {});
  /// Adds the diagnosis of the result's counterexample, if it has one.
  void diagnose(const engine::BuiltSubmission& build, StressResult& result);

 private:
  StressResult conduct(const StressOptions& options,
                       const std::function<void(StressResult&)>& work);

  std::unique_ptr<StressPackage> package_;
};

}  // namespace judge::authoring
