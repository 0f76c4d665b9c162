#pragma once

#include <sys/types.h>

#include <chrono>
#include <vector>

#include "sandbox/measurement.hpp"
#include "sandbox/supervisor/fork_gate.hpp"
#include "sandbox/supervisor/jail.hpp"
#include "sandbox/supervisor/processes.hpp"

namespace judge::supervisor {

/// Holds one run to its quota, and measures it.
class Watch {
 public:
  using Clock = std::chrono::steady_clock;

  /// Make it just before the run starts. If there is a gate, every attempt to fork during the run
  /// is refused.
  Watch(const sandbox::Quota& quota, bool may_fork, Jail& jail, const Privilege& privilege,
        const ForkGate* gate)
      : quota_(quota), may_fork_(may_fork), jail_(jail), privilege_(privilege), gate_(gate) {}

  /// Says that the program is a fork of an interpreter, which must outlive the run. What the
  /// interpreter used in order to start is charged to the run.
  void continue_from(const Sample& start_up);

  /// Returns once every process of the run is reaped. `child_signals` is a signalfd for SIGCHLD.
  /// An order to stop, or the end of the channel, stops the run.
  sandbox::Measurement follow(pid_t program, int child_signals);

 private:
  sandbox::Stop wait_for_end(pid_t program, int child_signals);
  /// Reads the next order, and answers it if it is a probe. Returns false for any other.
  bool answer_probe(pid_t program) const;
  std::vector<pid_t> processes_of(pid_t program) const;
  sandbox::Stop inspect(pid_t program);
  void reap_all(pid_t program);

  sandbox::Quota quota_;
  bool may_fork_;
  Jail& jail_;
  const Privilege& privilege_;
  const ForkGate* gate_;
  bool is_forked_ = false;
  Clock::time_point started_ = Clock::now();
  Clock::time_point inspected_ = started_;
  /// Time in which no thread wanted a processor.
  Clock::duration idle_{};
  sandbox::Measurement measured_;
};

}  // namespace judge::supervisor
