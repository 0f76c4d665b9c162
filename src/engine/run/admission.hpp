#pragma once

/// Decides which jobs may run now. Jobs start in the order in which they ask, as long as there is a
/// free slot and enough memory.
///
/// A job that must run alone holds later jobs back while the running ones end, but only for a short
/// time, called the hold. If some are still running after that, it lets the later jobs pass until
/// those have ended. It then asks again with twice the hold, so that it gets its turn in the end.
/// After its run, no job runs alone for as long as that run took, unless the machine is idle.

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <set>

#include "base/units.hpp"
#include "engine/cancel.hpp"

namespace judge::engine {

class Admission {
  using Clock = std::chrono::steady_clock;

 public:
  /// The default first hold outlasts a test with a limit of one second, and most compilations.
  Admission(std::size_t jobs, Bytes memory, Duration first_hold = std::chrono::seconds(2))
      : jobs_(jobs), memory_(memory), first_hold_(first_hold) {}

  /// A job's share of the machine. The constructor waits until the job may start, and may throw
  /// Cancelled. A job that needs more memory than there is starts when no other runs.
  class Share {
   public:
    /// A job that only sleeps takes memory, but does not count towards the number of jobs.
    Share(Admission& admission, Bytes memory, bool alone, bool only_sleeps = false);
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share();

   private:
    /// Joins the queue, and returns whether the job may start. A job that must run alone gives up
    /// after `hold`.
    bool take_turn(std::unique_lock<std::mutex>& lock, Duration hold);

    Admission& admission_;
    Bytes memory_;
    bool only_sleeps_;
    /// Held by a job that runs alone.
    std::unique_lock<LongMutex> solitude_;
    std::uint64_t ticket_ = 0;
    Clock::time_point started_;
  };

  /// How many jobs are in the queue.
  std::size_t waiting();

 private:
  std::size_t jobs_;
  Bytes memory_;
  Duration first_hold_;
  /// Lets one job at a time ask to run alone.
  LongMutex solitude_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::uint64_t last_ticket_ = 0;
  std::set<std::uint64_t> queue_;
  std::set<std::uint64_t> running_;
  Bytes memory_taken_;
  /// How many of the running ones only sleep.
  std::size_t sleeping_ = 0;
  bool is_one_alone_ = false;
  Clock::time_point next_solitude_;
};

}  // namespace judge::engine
