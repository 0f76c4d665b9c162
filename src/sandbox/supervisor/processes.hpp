#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

#include "base/units.hpp"

namespace judge::supervisor {

/// One look at the processes of a run.
struct Sample {
  Duration cpu{};
  Bytes resident;
  Bytes page_tables;
  std::uint64_t tasks = 0;
};

/// Every process below this one, including those that have died but are not yet reaped.
std::vector<pid_t> descendants();

Sample sample_processes(const std::vector<pid_t>& processes);

/// Whether any thread is running, ready to run, or waiting for the disk.
bool any_runnable(const std::vector<pid_t>& processes);

/// Sends SIGKILL to every child and its process group. A subreaper that repeats this until it has
/// no child has ended all its descendants.
void kill_children();

}  // namespace judge::supervisor
