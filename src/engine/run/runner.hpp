#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "sandbox/capture.hpp"
#include "sandbox/dialogue.hpp"

namespace judge::engine {

/// One command for the sandbox.
struct Job {
  /// Its level is the runner's to fill in.
  sandbox::Profile profile;
  sandbox::Request request;
  sandbox::Capture capture;
  /// What it is likely to need, where that is far less than its quota.
  std::optional<Bytes> likely_memory;
  /// Waits for every other job to end, and keeps new ones waiting.
  bool alone = false;
  /// For a side of a dialogue.
  std::function<bool(const sandbox::Captured&)> has_failed;
};

/// Runs jobs from any thread on a pool of sandboxes, as free memory allows.
class Runner {
 public:
  /// Without a level, uses the best that the host allows.
  Runner(std::optional<sandbox::Level> level, std::size_t jobs);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  /// What the jobs that run at once may need, together.
  static Bytes memory_budget(Bytes available) { return {available.count / 10 * 9}; }

  /// Throws if no level works here.
  sandbox::Level level();

  std::size_t jobs() const { return jobs_; }

  /// Makes any job that could read this path an error.
  void keep_private(const fs::path& path);

  /// A run that the host spoiled (by starving, suspending or killing it, or its supervisor) is
  /// repeated alone. If that is spoiled too, this throws.
  sandbox::Captured run(const Job& job);
  sandbox::Dialogue run(const Job& program, const Job& interactor);

 private:
  class Admission;

  /// Runs something, alone if told to, and returns its runs.
  using Attempt = std::function<std::vector<const sandbox::Captured*>(bool alone)>;

  void run_unspoiled(const Attempt& attempt, bool alone);
  std::unique_ptr<sandbox::Sandbox> borrow(const Job& job, const sandbox::Profile& profile);
  /// Throws if the job could read something private.
  sandbox::Profile vetted_profile(const Job& job);
  void give_back(std::unique_ptr<sandbox::Sandbox> sandbox);

  std::optional<sandbox::Level> asked_level_;
  std::size_t jobs_;
  std::mutex level_mutex_;
  std::optional<sandbox::Level> level_;

  std::mutex mutex_;
  /// The most recently used last.
  std::vector<std::unique_ptr<sandbox::Sandbox>> idle_;
  /// The serials of programs that had to give their sandbox to another.
  std::set<std::uint64_t> displaced_;
  std::set<fs::path> private_paths_;
  /// The profiles that have been checked against the private paths, and all that they can read.
  std::vector<sandbox::Profile> vetted_;
  std::set<fs::path> readable_paths_;

  std::condition_variable job_ended_;
  Bytes memory_budget_;
  Bytes memory_admitted_;
  std::size_t running_ = 0;
  std::size_t wanting_solitude_ = 0;
};

}  // namespace judge::engine
