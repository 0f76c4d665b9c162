#pragma once

/// Starts a program as a fork of an interpreter that has already started.
///
/// The interpreter is started by the program's own command, with JUDGE_WARM_START set. It stops
/// before it has read any of the program's code or input, and then does this for each run:
///
///   1. It forks, and waits for that child.
///   2. The child forks and exits, so that the grandchild becomes the supervisor's own child.
///   3. The grandchild tries to fork. While it waits at the gate it is given the run's streams. The
///      call is refused, and it goes on to run the program.
///
/// So the interpreter holds neither the cookie nor any run's streams, and only the gate (see
/// fork_gate.hpp) lets it fork. A program may kill or stop the interpreter, which is then replaced,
/// but cannot change it.

#include <optional>
#include <string>
#include <vector>

#include "sandbox/protocol.hpp"
#include "sandbox/supervisor/fork_gate.hpp"
#include "sandbox/supervisor/jail.hpp"
#include "sandbox/supervisor/processes.hpp"

namespace judge::supervisor {

class WarmStarter {
 public:
  /// `child_signals` is a signalfd for SIGCHLD.
  WarmStarter(const ForkGate& gate, const Jail& jail, const Privilege& privilege, int child_signals)
      : gate_(gate), jail_(jail), privilege_(privilege), child_signals_(child_signals) {}

  /// Starts the program as `spawn` does. If a warm start fails, the result is empty and no process
  /// is left.
  std::optional<pid_t> start(const sandbox::protocol::Order& order,
                             const std::vector<Fd>& descriptors, int scratch,
                             std::uint64_t largest_file);
  /// The time and memory that the interpreter used in order to start.
  const Sample& start_up() const { return start_up_; }
  /// Ends the interpreter, and any other process.
  void discard();

 private:
  bool start_interpreter(sandbox::protocol::Order order, const std::vector<Fd>& descriptors,
                         int scratch);
  std::optional<pid_t> fork_program(const std::vector<Fd>& descriptors, std::uint64_t largest_file);
  /// Waits for the next attempt to fork. Empty if a process ends or stops first, or if the wait is
  /// very long.
  std::optional<ForkGate::Attempt> next_attempt() const;

  const ForkGate& gate_;
  const Jail& jail_;
  const Privilege& privilege_;
  int child_signals_;

  /// Everything that the interpreter may have looked at while it started. It is reused only for
  /// runs with the same conditions.
  std::string conditions_;
  /// The conditions under which a warm start last failed, so that it is not tried again for every
  /// run.
  std::string failed_conditions_;
  /// The interpreter's next attempt to fork, which waits at the gate. Empty if there is no
  /// interpreter.
  std::optional<ForkGate::Attempt> waiting_;
  Sample start_up_;
};

}  // namespace judge::supervisor
