// The jail for the levels without namespaces. Its scratch and program folders are real folders in a
// temporary folder of the host. The keeper and the supervisor are subreapers, so every orphaned
// process becomes their child and none can slip away.

#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <optional>

#include "sandbox/supervisor/jail.hpp"
#include "sandbox/supervisor/landlock.hpp"
#include "sandbox/supervisor/processes.hpp"

namespace judge::supervisor {
namespace {

constexpr std::string_view root_prefix = "judge-sandbox-";

/// A disk with this much room is never blamed for a failed run, even if the run's quota is larger,
/// as a compiler's is.
constexpr DiskUse ample_room{mib(64).count, 1024};
/// With less room than this, even making a file may fail, and inotify would not report that.
constexpr DiskUse least_room{kib(64).count, 1};

std::string usable_temp_folder(const std::vector<std::string>& candidates) {
  for (const std::string& folder : candidates) {
    struct statvfs status {};
    char real[PATH_MAX];
    if (::access(folder.c_str(), W_OK | X_OK) == 0 && ::statvfs(folder.c_str(), &status) == 0 &&
        (status.f_flag & ST_NOEXEC) == 0 && ::realpath(folder.c_str(), real) != nullptr) {
      return real;
    }
  }
  errno = EACCES;
  fail("find a temporary folder that is writable and lets programs run (set TMPDIR to one)");
}

/// The size of the files that the processes have unlinked but still hold.
std::uint64_t unlinked_bytes(const std::vector<pid_t>& processes, dev_t device) {
  std::uint64_t bytes = 0;
  for (const pid_t process : processes) {
    const Fd open_files = open_folder(AT_FDCWD, "/proc/" + std::to_string(process) + "/fd");
    if (!open_files) continue;
    for (const std::string& name : names_in(open_files.get())) {
      struct stat status {};
      if (::fstatat(open_files.get(), name.c_str(), &status, 0) == 0 && status.st_nlink == 0 &&
          status.st_dev == device) {
        bytes += static_cast<std::uint64_t>(status.st_size);
      }
    }
  }
  return bytes;
}

/// Whether the folder's disk has this much left. A file system that reports no total of blocks, or
/// of files, is taken to have enough of them.
bool has_room(int folder, DiskUse wanted) {
  struct statvfs space {};
  must(::fstatvfs(folder, &space), "measure the scratch folder");
  return (space.f_blocks == 0 || space.f_bavail * space.f_frsize >= wanted.bytes) &&
         (space.f_files == 0 || space.f_favail >= wanted.files);
}

bool holds_a_folder(int folder) {
  return std::ranges::any_of(names_in(folder), [&](const std::string& name) {
    return static_cast<bool>(open_folder(folder, name));
  });
}

class HostJail : public Jail {
 public:
  explicit HostJail(const sandbox::protocol::Setup& setup)
      : setup_(setup), privilege_(setup.cookie) {}

  pid_t split() override {
    drop_root();
    const std::string parent = usable_temp_folder(setup_.temp_folders);
    remove_abandoned_roots(parent);
    make_root(parent);
    if (setup_.level == sandbox::Level::landlock) landlock_.emplace(setup_, root_);
    must(::prctl(PR_SET_CHILD_SUBREAPER, 1), "become a subreaper");
    const pid_t pid = must(::fork(), "start the supervisor");
    if (pid == 0) must(::prctl(PR_SET_CHILD_SUBREAPER, 1), "become a subreaper");
    return pid;
  }

  void dismantle() override {
    if (!root_folder_) return;
    empty_folder(root_folder_.get(), privilege_);
    ::rmdir(root_.c_str());
  }

  const std::string& root() const override { return root_; }

  void install_program(int bundle) override {
    empty_folder(program_.get(), privilege_);
    unpack_bundle(bundle, program_.get());
  }

  int fresh_scratch(DiskUse capacity) override {
    empty_folder(scratch_.get(), privilege_);
    capacity_ = capacity;
    return scratch_.get();
  }

  bool scratch_overflowed(const std::vector<pid_t>& processes) override {
    const DiskUse use = measure_folder(scratch_.get(), capacity_.files, privilege_);
    if (use.files > capacity_.files || use.bytes > capacity_.bytes) return true;
    // If the host is out of space, that must not look like the program's own failure.
    if (!has_room(scratch_.get(), {.bytes = 1})) {
      errno = ENOSPC;
      fail("write to " + root_);
    }
    return use.bytes + unlinked_bytes(processes, device_) > capacity_.bytes;
  }

  void begin_run() override {
    was_cramped_ = !has_room(scratch_.get(), {std::min(capacity_.bytes, ample_room.bytes),
                                              std::min(capacity_.files, ample_room.files)});
    writes_.reset();
    // On a cramped disk, inotify tells whether the program writes at all. Looking afterwards would
    // not do, since it may remove the file that filled the disk. A watch does not reach into
    // subfolders, so none is set if there are any.
    if (!was_cramped_ || !has_room(scratch_.get(), least_room) || holds_a_folder(scratch_.get())) {
      return;
    }
    writes_.reset(static_cast<int>(privilege_.call(SYS_inotify_init1, IN_NONBLOCK | IN_CLOEXEC)));
    if (privilege_.call(SYS_inotify_add_watch, writes_.get(), (root_ + "/box").c_str(),
                        IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE) < 0) {
      writes_.reset();
    }
  }

  bool may_have_lacked_disk() override {
    if (was_cramped_) {
      char event[sizeof(inotify_event) + NAME_MAX + 1];
      return !writes_ || ::read(writes_.get(), event, sizeof event) > 0;
    }
    // Something else may have filled the disk meanwhile.
    return !has_room(scratch_.get(), least_room);
  }

  const char* confine_child() const override {
    return landlock_ ? landlock_->confine_child() : nullptr;
  }

  std::uint64_t process_limit(std::uint64_t tasks) const override {
    return shared_process_limit(tasks);
  }

  void kill_run() const override { kill_children(); }

 private:
  /// A root folder is locked while its jail lives. An unlocked one was left behind when both the
  /// keeper and the supervisor were killed.
  void remove_abandoned_roots(const std::string& parent) const {
    const Fd folder = open_folder(AT_FDCWD, parent);
    if (!folder) return;
    for (const std::string& name : names_in(folder.get())) {
      if (!name.starts_with(root_prefix)) continue;
      const Fd root = open_folder(folder.get(), name);
      struct stat status {};
      if (root && ::fstat(root.get(), &status) == 0 && status.st_uid == ::geteuid() &&
          ::flock(root.get(), LOCK_EX | LOCK_NB) == 0) {
        empty_folder(root.get(), privilege_);
        ::unlinkat(folder.get(), name.c_str(), AT_REMOVEDIR);
      }
    }
  }

  void make_root(const std::string& parent) {
    // Until the folder is locked, another jail may take it for abandoned and remove it. Then we
    // make another.
    do {
      root_ = parent + "/" + std::string(root_prefix) + "XXXXXX";
      if (::mkdtemp(root_.data()) == nullptr) fail("make a folder in " + parent);
      root_folder_ = open_folder(AT_FDCWD, root_);
      if (root_folder_) ::flock(root_folder_.get(), LOCK_EX);
    } while (::access(root_.c_str(), F_OK) != 0);

    const auto make = [&](const char* name) {
      must(::mkdirat(root_folder_.get(), name, 0755), "make a folder in " + root_);
      return open_folder(root_folder_.get(), name);
    };
    scratch_ = make("box");
    program_ = make("program");
    struct stat status {};
    must(::fstat(scratch_.get(), &status), "open the scratch folder");
    device_ = status.st_dev;
  }

  sandbox::protocol::Setup setup_;
  Privilege privilege_;
  std::optional<Landlock> landlock_;
  std::string root_;
  Fd root_folder_;
  Fd scratch_;
  Fd program_;
  dev_t device_ = 0;
  DiskUse capacity_;
  bool was_cramped_ = false;
  /// An inotify descriptor that reports the writes of a run on a cramped disk. It is invalid if
  /// some writes could be missed.
  Fd writes_;
};

}  // namespace

std::uint64_t shared_process_limit(std::uint64_t tasks) {
  constexpr std::uint64_t room_for_other_runs = 4096;
  struct sysinfo host {};
  ::sysinfo(&host);
  return host.procs + tasks + room_for_other_runs;
}

std::unique_ptr<Jail> make_host_jail(const sandbox::protocol::Setup& setup) {
  return std::make_unique<HostJail>(setup);
}

}  // namespace judge::supervisor
