#pragma once

#include <sys/types.h>

#include <chrono>
#include <vector>

#include "sandbox/measurement.hpp"
#include "sandbox/supervisor/jail.hpp"

namespace judge::supervisor {

/// Holds one run to its quota, and measures it.
class Watch {
 public:
  using Clock = std::chrono::steady_clock;

  /// Made just before the run starts.
  Watch(const sandbox::Quota& quota, bool may_fork, Jail& jail)
      : quota_(quota), may_fork_(may_fork), jail_(jail) {}

  /// Returns once every process of the run is reaped. `child_signals` is a signalfd for SIGCHLD.
  /// A packet on the channel, or its end, stops the run.
  sandbox::Measurement follow(pid_t program, int child_signals);

 private:
  sandbox::Stop wait_for_end(pid_t program, int child_signals);
  sandbox::Stop inspect(pid_t program);
  void reap_all(pid_t program);

  sandbox::Quota quota_;
  bool may_fork_;
  Jail& jail_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point inspected_ = started_;
  /// Time in which no thread wanted a processor.
  Clock::duration idle_{};
  sandbox::Measurement measured_;
};

}  // namespace judge::supervisor
