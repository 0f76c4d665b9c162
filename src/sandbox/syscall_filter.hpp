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
};

/// The allow-list that a supervisor installs once and every run inherits. Compiled on first use.
const SyscallFilter& syscall_filter(Level level, bool may_fork);

}  // namespace judge::sandbox
