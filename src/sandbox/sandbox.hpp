#pragma once

/// The sandbox library runs one program under a quota and measures it. A request goes in, and a
/// measurement comes out. It knows no verdicts.
///
/// It starts processes, times them, and reads /proc. It lets programs read the system's folders and
/// those of the Profile. A program's own files live in memory, or in a temporary folder at the
/// levels without namespaces. The library uses no network and prints nothing.
///
/// These processes take part:
///
///   judge ── keeper ── supervisor ── program
///
/// A Sandbox is one long-lived supervisor, which runs one program at a time. Whatever is slow to
/// set up is set up once: the user, PID, network and mount namespaces, and the seccomp filter. A
/// run inherits all of it, and costs little more than a vfork and an exec.
///
/// The supervisor lives under the same filter as its programs. It needs a few calls that they may
/// not make, such as fork and mount. The filter allows those calls if they carry a random number,
/// the cookie, in an argument that the call ignores. A program cannot learn the cookie: exec wipes
/// it from memory, and the supervisor cannot be traced.
///
/// Between runs nothing survives that a run could have touched. Every process is killed and reaped,
/// and the scratch folder and the run's own /dev/shm are replaced if they were touched. Files go in
/// and out as bundles, so nobody opens a path in a folder while a program can write there.
///
/// The keeper maps the supervisor's user id, and cleans up if the supervisor is killed. The
/// supervisor ends its run and exits when the socket closes, so judge may die at any moment.

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/files.hpp"
#include "sandbox/bundle.hpp"
#include "sandbox/failed_call.hpp"
#include "sandbox/level.hpp"
#include "sandbox/measurement.hpp"

namespace judge::sandbox {

/// A failure that the supervisor reported, such as a host's refusal to let it set up a sandbox.
struct SupervisorError : Error {
  SupervisorError(const std::string& message, FailedCall failed) : Error(message), call(failed) {}

  FailedCall call;
};

class TrustedProcess;

/// Where a run finds its program's files, from its scratch folder.
constexpr std::string_view program_folder = "../program";

/// What stays the same for all the runs of one Sandbox.
struct Profile {
  Level level = Level::namespaces;
  /// Folders that programs may read, besides the system's programs and libraries. Missing paths are
  /// skipped.
  std::vector<std::string> folders;
  /// A digest that changes when one of `folders` is replaced. A new sandbox is then needed, because
  /// an old one goes on showing the folder that it found when it started.
  Digest folders_status;
  /// Whether programs may start processes. If not, a fork fails with EAGAIN. Threads are always
  /// allowed.
  bool may_fork = false;
  /// Whether the command is an interpreter that can start once and be forked for each run, as
  /// supervisor/warm_start.hpp describes. Where that cannot be done safely, it is started afresh
  /// for each run.
  bool starts_warm = false;
  /// The newest version of Landlock to use. Tests lower it to imitate an older kernel.
  int newest_landlock_abi = std::numeric_limits<int>::max();

  bool operator==(const Profile&) const = default;
};

/// Every host path that programs under the profile can read, with links resolved.
std::vector<fs::path> readable_paths(const Profile& profile);

struct Request {
  /// argv[0] is a path. It is not searched for.
  std::vector<std::string> argv;
  /// NAME=value. The program gets these, and HOME and TMPDIR, which name the scratch folder.
  std::vector<std::string> environment;
  Quota quota;
  /// The program's files. The run sees them in program_folder, and cannot change them.
  const Bundle* program = nullptr;
  /// Files to put in the scratch folder, which is the run's working folder.
  const Bundle* files = nullptr;
  /// A folder within the scratch folder, whose regular files are returned after the run. "."
  /// returns all of them, and an empty name returns none.
  std::string collect;
};

struct Streams {
  int input = -1;
  int output = -1;
  int errors = -1;
};

struct Finished {
  Measurement measurement;
  std::vector<File> collected;
};

/// Failures of the sandbox itself are thrown as Error, and leave the object unusable.
class Sandbox {
 public:
  explicit Sandbox(Profile profile);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  /// The caller keeps its descriptors, and may close them as soon as this returns.
  void start(const Request& request, Streams streams);
  /// Ends the run early. wait() must still be called.
  void stop();
  /// Looks at the current run. The result is empty if the run has just ended. wait() then returns
  /// at once, whatever finish_fd() shows.
  std::optional<Activity> probe();
  Finished wait();
  /// Readable when wait() would not block.
  int finish_fd() const { return socket_.get(); }

  /// Tells the supervisor to exit, without waiting for it, so that several can exit at once.
  void hang_up() { socket_.reset(); }

  const Profile& profile() const { return profile_; }
  /// The serial of the program bundle that the supervisor holds, or 0. To run any other, it must
  /// first copy that one in.
  std::uint64_t installed() const { return installed_; }
  /// Removes the sandbox's own folders from the paths in a program's messages.
  std::string without_own_paths(std::string_view text) const;

 private:
  void send(const std::string& packet, const std::vector<int>& descriptors = {});

  Profile profile_;
  std::unique_ptr<TrustedProcess> keeper_;
  Fd socket_;
  std::string root_;
  std::uint64_t installed_ = 0;
  Fd collected_;
  std::optional<Measurement> ended_;
};

/// The supervisor's executable, beside judge's own or in its libexec folder.
fs::path supervisor_path();

}  // namespace judge::sandbox
