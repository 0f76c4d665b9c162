#pragma once

#include <cstdint>
#include <string>

#include "sandbox/level.hpp"

namespace judge::sandbox {

struct SyscallFilter {
  /// Classic BPF, as seccomp takes it.
  std::string program;
  /// A call that carries this in an argument it does not use is the supervisor's own.
  std::uint64_t cookie = 0;
  /// Like `program`, but it leaves each fork for the supervisor to decide. Empty unless programs
  /// start warm.
  std::string asking_program;
};

/// The allow-list that a supervisor installs once and every run inherits. Compiled on first use.
const SyscallFilter& syscall_filter(Level level, bool may_fork, bool starts_warm = false);

}  // namespace judge::sandbox
