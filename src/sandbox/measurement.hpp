#pragma once

#include <cstdint>

#include "base/units.hpp"

namespace judge::sandbox {

/// What a run may use. Time and memory are summed over its threads and processes.
struct Quota {
  Duration cpu = std::chrono::seconds(1);
  /// Wall-clock time, not counting time spent waiting for a free processor.
  Duration wall = std::chrono::seconds(3);
  /// Resident memory. The stack may use all of it.
  Bytes memory = mib(256);
  /// How much the run may add to its scratch folder.
  Bytes disk = mib(64);
  std::uint64_t files = 1024;
  /// Threads and processes alive at once.
  std::uint64_t tasks = 256;
};

/// Why the supervisor ended a run.
enum class Stop : std::uint32_t {
  none,
  cpu,
  wall,
  memory,
  disk,
  tasks,
  /// The run was runnable for many times its wall-clock quota, but the host gave it too little
  /// time.
  starved,
  /// The caller asked for it.
  asked,
};

/// A look at a run that has not ended.
struct Activity {
  bool is_runnable = false;
  Duration cpu{};
};

struct Measurement {
  Stop stop = Stop::none;
  /// Meaningful when `signal` is 0.
  int exit_code = 0;
  int signal = 0;
  /// The errno of execve when the program could not be started.
  int start_error = 0;
  Duration cpu{};
  /// The part of `cpu` that an interpreter had used before the program was forked from it.
  Duration cpu_before_fork{};
  Bytes peak_memory;
  /// Whether a write may have failed because the host's disk had too little room.
  bool may_have_lacked_disk = false;

  bool succeeded() const {
    return stop == Stop::none && exit_code == 0 && signal == 0 && start_error == 0;
  }
};

}  // namespace judge::sandbox
