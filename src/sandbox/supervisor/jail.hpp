#pragma once

#include <sys/types.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sandbox/protocol.hpp"
#include "sandbox/supervisor/folders.hpp"

namespace judge::supervisor {

/// The part of the supervisor that differs between the levels. A jail has two folders in its root:
/// "box", which is the scratch folder, and "program".
class Jail {
 public:
  virtual ~Jail() = default;

  /// Called in the keeper, to start the supervisor. Like fork, it returns in both processes. The
  /// supervisor is then inside the jail, and neither process is root.
  virtual pid_t split() = 0;
  /// Removes the jail's folders. Either process may call it, once its descendants have ended.
  virtual void dismantle() = 0;

  virtual const std::string& root() const = 0;
  virtual void install_program(int bundle) = 0;
  /// Returns the scratch folder, empty, with room for `capacity`.
  virtual int fresh_scratch(DiskUse capacity) = 0;
  /// Whether the run has written more than its capacity. Its `processes` are needed to count the
  /// files that they have unlinked but still hold open.
  virtual bool scratch_overflowed(const std::vector<pid_t>& processes) = 0;
  /// The first is called just before a run, and the second just after. They matter only for a
  /// scratch folder on the host's disk, which may have less room than the quota promises.
  virtual void begin_run() {}
  virtual bool may_have_lacked_disk() { return false; }

  /// Called in the child, just before exec. The child shares the supervisor's memory, so this may
  /// neither allocate nor throw. Returns the step that failed, or null.
  virtual const char* confine_child() const = 0;
  /// The RLIMIT_NPROC that lets a run have this many tasks.
  virtual std::uint64_t process_limit(std::uint64_t tasks) const = 0;
  /// Sends SIGKILL to the run's processes. Called again until none is left.
  virtual void kill_run() const = 0;
};

std::unique_ptr<Jail> make_namespace_jail(const sandbox::protocol::Setup& setup);
/// Makes the jail for the levels landlock and none.
std::unique_ptr<Jail> make_host_jail(const sandbox::protocol::Setup& setup);

/// The RLIMIT_NPROC for hosts where that limit counts all of the user's tasks. It is only a
/// backstop there. It is set so high that Watch ends one run's flood of threads before the flood
/// can make another run fail.
std::uint64_t shared_process_limit(std::uint64_t tasks);

}  // namespace judge::supervisor
