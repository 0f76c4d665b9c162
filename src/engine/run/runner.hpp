#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/run/admission.hpp"
#include "sandbox/capture.hpp"
#include "sandbox/dialogue.hpp"

namespace judge::engine {

/// A submission's quota of CPU time is this multiple of its time limit. If it ends between the
/// limit and the quota, other jobs may have slowed it down, so it is timed again alone.
constexpr double cpu_quota_factor = 1.25;

/// One command for the sandbox.
struct Job {
  /// The runner fills in the profile's level.
  sandbox::Profile profile;
  sandbox::Request request;
  sandbox::Capture capture;
  /// The memory that the job is likely to need, if that is far less than its quota.
  std::optional<Bytes> likely_memory;
  /// No other job runs beside it.
  bool alone = false;
  /// Used only in a dialogue, as in sandbox::Party.
  std::function<bool(const sandbox::Captured&)> has_failed;
};

/// Runs jobs from any thread on a pool of sandboxes, at most `jobs` at once and as free memory
/// allows.
class Runner {
 public:
  /// Without a level, uses the best that the host allows.
  Runner(std::optional<sandbox::Level> level, std::size_t jobs);
  ~Runner();

  /// The memory that all running jobs may use together.
  static Bytes memory_budget(Bytes available) { return {available.count / 10 * 9}; }

  /// Throws if no level works here.
  sandbox::Level level();

  std::size_t jobs() const { return jobs_; }

  /// A run that the host spoiled (by starving, suspending or killing it, or its supervisor) is
  /// repeated alone. If that is spoiled too, this throws. A cancelled run is killed. The thread's
  /// RunScope applies.
  sandbox::Captured run(const Job& job);
  sandbox::Dialogue run(const Job& program, const Job& interactor);

 private:
  /// Runs something, alone if told to, and returns its runs.
  using Attempt = std::function<std::vector<const sandbox::Captured*>(bool alone)>;

  void run_unspoiled(const Attempt& attempt, bool alone);
  std::unique_ptr<sandbox::Sandbox> borrow(const Job& job);
  void give_back(std::unique_ptr<sandbox::Sandbox> sandbox);

  std::optional<sandbox::Level> asked_level_;
  std::size_t jobs_;
  Admission admission_;
  std::mutex level_mutex_;
  std::optional<sandbox::Level> level_;

  std::mutex mutex_;
  /// The most recently used last.
  std::vector<std::unique_ptr<sandbox::Sandbox>> idle_;
  /// The serial numbers of the programs that most recently lost their sandbox to another program.
  std::deque<std::uint64_t> displaced_;
};

}  // namespace judge::engine
