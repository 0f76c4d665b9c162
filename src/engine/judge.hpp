#pragma once

/// The engine judges one submission on one problem. It builds the program, runs it on the tests,
/// checks the outputs, works out the score, and looks for the line at which a rejected program goes
/// wrong. It knows nothing of students, deadlines or reports.
///
/// Everything that comes from a submission or a package runs in the sandbox, compilers included.
/// The engine itself reads packages, submissions and the host's /proc and /sys, and keeps files
/// only in the cache folder. It starts threads, and reads the clock to schedule runs and to age
/// what it remembers. It uses no network and prints nothing.

#include <cstddef>
#include <functional>
#include <stop_token>

#include "course/course.hpp"
#include "engine/engine.hpp"
#include "engine/result.hpp"
#include "engine/run/run_scope.hpp"
#include "engine/submission/submission.hpp"

namespace judge::engine {

/// Which tests are left out after one has failed. The result is the same for any number of workers.
enum class Skip { nothing, after_first_failure, what_cannot_change_the_score };

using TranscriptSink = std::function<void(const Test&, const std::string&)>;

/// A forecast of further timeouts, made when a program has just run out of time.
struct Timeouts {
  /// How long one timeout takes.
  Duration each{};
  std::size_t to_come = 0;
  bool awaits_second_timing = false;
  /// `give_up_after` would limit their number, but judge.yaml does not set it.
  bool are_unbounded = false;
};

struct JudgeOptions {
  Skip skip = Skip::nothing;
  /// Whether to look for the line at which a rejected program goes wrong.
  bool diagnoses = false;
  /// Whether the problem's penalties apply. A package's expectations of its own solutions do not
  /// allow for penalties.
  bool penalises = true;
  /// Whether `give_up_after` applies. A package's own solutions are always judged in full.
  bool may_give_up = false;
  /// Whether to use a ResultBundle. A bundle looks at every test at the start, which is worth the
  /// time only when a whole class is judged.
  bool bundles_results = false;
  /// Called from any thread when a run has timed out or needs a second timing. If it returns true,
  /// judge_submission throws Postponed.
  std::function<bool()> should_postpone;
  /// Called from any thread for each run that times out or needs a second timing.
  std::function<void(const Timeouts&)> on_timeout;
  /// Told how many more tests are done or skipped, from any thread. The counts add up to the number
  /// of tests, whatever the verdict.
  std::function<void(std::size_t)> on_progress;
  /// Given the whole transcript of each test, from any thread. The tests are then run anew.
  TranscriptSink on_transcript;
  /// A request to stop kills what is running, and the call then throws Cancelled.
  std::stop_token stop;
};

/// Builds the submission and judges it on the problem's tests, in parallel. A failure of ours or of
/// the package is returned as JE.
SubmissionResult judge_submission(Engine& engine, const Problem& problem,
                                  const CourseProblem& entry, const Submission& submission,
                                  const JudgeOptions& options = {});

/// Reads a submission and then judges it. A failure to read it is JE too.
SubmissionResult read_and_judge(Engine& engine, const Problem& problem, const CourseProblem& entry,
                                const std::function<Submission()>& read,
                                const JudgeOptions& options);

/// A failure of ours or of the package, as the one printable line of a JE.
std::string judge_error_line(const std::exception& failure);

}  // namespace judge::engine
