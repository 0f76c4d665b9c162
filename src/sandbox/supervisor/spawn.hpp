#pragma once

#include <sys/types.h>

#include <vector>

#include "sandbox/protocol.hpp"
#include "sandbox/supervisor/jail.hpp"

namespace judge::supervisor {

struct Spawned {
  pid_t pid = -1;
  /// The errno of execve. The child has then exited, and must still be reaped.
  int start_error = 0;
};

/// Starts the order's program in the scratch folder, on the first three descriptors.
Spawned spawn(const sandbox::protocol::Order& order, const std::vector<Fd>& descriptors,
              int scratch, std::uint64_t largest_file, const Jail& jail,
              const Privilege& privilege);

}  // namespace judge::supervisor
