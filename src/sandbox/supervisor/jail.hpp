#pragma once

#include <sys/types.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sandbox/protocol.hpp"
#include "sandbox/supervisor/folders.hpp"

namespace judge::supervisor {

/// What differs between the levels. A jail has two folders in its root: "box", the scratch folder,
/// and "program".
class Jail {
 public:
  virtual ~Jail() = default;

  /// In the keeper: starts the supervisor. Returns as fork does, in both processes, with the
  /// supervisor inside the jail and neither of them root.
  virtual pid_t split() = 0;
  /// In either process, once its descendants have ended.
  virtual void dismantle() = 0;

  virtual const std::string& root() const = 0;
  virtual void install_program(int bundle) = 0;
  /// Returns the scratch folder, empty, with room for `capacity`.
  virtual int fresh_scratch(DiskUse capacity) = 0;
  /// `processes` are the run's, for files that they hold open but have unlinked.
  virtual bool scratch_overflowed(const std::vector<pid_t>& processes) = 0;
  /// These two come just before and just after a run. Only a scratch folder on the host's disk can
  /// lack the room that it was promised.
  virtual void begin_run() {}
  virtual bool may_have_lacked_disk() { return false; }

  /// In the child, just before exec. It shares the supervisor's memory, so it may neither allocate
  /// nor throw. Returns the step that failed, or null.
  virtual const char* confine_child() const = 0;
  /// The RLIMIT_NPROC that lets a run have this many tasks.
  virtual std::uint64_t process_limit(std::uint64_t tasks) const = 0;
  /// Sends SIGKILL to the run's processes. Called again until none is left.
  virtual void kill_run() const = 0;
};

std::unique_ptr<Jail> make_namespace_jail(const sandbox::protocol::Setup& setup);
/// For the levels landlock and none.
std::unique_ptr<Jail> make_host_jail(const sandbox::protocol::Setup& setup);

/// RLIMIT_NPROC where it counts all of the user's tasks. It is only a backstop there, far enough
/// out that one run's flood of threads does not fail another's before the watch ends it.
std::uint64_t shared_process_limit(std::uint64_t tasks);

}  // namespace judge::supervisor
