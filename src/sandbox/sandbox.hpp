#pragma once

/// The process model.
///
///   judge ── keeper ── supervisor ── program
///
/// A Sandbox is one long-lived supervisor, which runs one program at a time. Whatever is slow to
/// set up is set up once: the user, PID, network and mount namespaces, and the seccomp filter. A
/// run inherits all of it, and costs little more than a vfork and an exec.
///
/// The supervisor lives under the same filter as its programs. The few calls that it needs and they
/// may not make (fork, mount) carry a random cookie in an argument that the call ignores. A program
/// cannot learn the cookie: exec wipes it, and the supervisor cannot be traced.
///
/// Between runs nothing survives that a run could have touched. Every process is killed and reaped,
/// and the scratch folder and the run's own /dev/shm are replaced if they were touched. Files go in
/// and out as bundles, so nobody opens a path in a folder while a program can write there.
///
/// The keeper maps the supervisor's user id, and cleans up if the supervisor is killed. The
/// supervisor ends its run and exits when the socket closes, so judge may die at any moment.
///
/// The sandbox measures. It knows no verdicts.

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "sandbox/bundle.hpp"
#include "sandbox/level.hpp"
#include "sandbox/measurement.hpp"

namespace judge::sandbox {

class TrustedProcess;

/// Where a run finds its program's files, from its scratch folder.
constexpr std::string_view program_folder = "../program";

/// What stays the same for all the runs of one Sandbox.
struct Profile {
  Level level = Level::namespaces;
  /// Readable, beside the system's programs and libraries. Missing paths are skipped.
  std::vector<std::string> folders;
  /// Changes when one of them is replaced, since a sandbox goes on showing the one that it found.
  Digest folders_status;
  /// Otherwise a fork fails with EAGAIN. Threads are always allowed.
  bool may_fork = false;
  /// The command is an interpreter that can start once and be forked for each run, as
  /// supervisor/warm_start.hpp describes. It is started afresh where that cannot be done safely.
  bool starts_warm = false;
  /// Lets a new kernel stand in for an older one.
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
  /// Read-only, in program_folder.
  const Bundle* program = nullptr;
  /// Put in the scratch folder, which is the working folder.
  const Bundle* files = nullptr;
  /// The folder of the scratch folder whose regular files are wanted back, "." for all, or empty.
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
  /// Empty if the run has just ended. wait() then returns at once, whatever finish_fd() shows.
  std::optional<Activity> probe();
  Finished wait();
  /// Readable when wait() would not block.
  int finish_fd() const { return socket_.get(); }

  /// Lets the supervisor begin to exit, so that several can do so at once.
  void hang_up() { socket_.reset(); }

  const Profile& profile() const { return profile_; }
  /// The serial of the program that it holds, or 0. Running another means copying that one in.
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
