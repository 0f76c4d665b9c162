// The namespaces level. The supervisor is process 1 of its own PID namespace, on a root that holds
// only what programs may see.

#include <grp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/utsname.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <optional>
#include <stdexcept>

#include "sandbox/supervisor/jail.hpp"

namespace judge::supervisor {
namespace {

/// The user and group id inside the namespace. It is not 0, so that exec leaves a program no
/// capability.
constexpr uid_t inner_id = 1000;

constexpr unsigned long tmpfs_flags = MS_NOSUID | MS_NODEV | MS_NOATIME;

/// Where the C library keeps named semaphores and shared memory.
constexpr const char* shared_memory_folder = "/dev/shm";
/// This is fixed, whatever a run's quota, so that the mount can be kept for as long as no run
/// touches it.
constexpr DiskUse shared_memory_capacity{mib(64).count, 1024};

struct Binding {
  Fd source;
  std::string target;
};

void make_read_only(const std::string& path) {
  struct {
    std::uint64_t set = 1 | 2;  // MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID
    std::uint64_t clear = 0;
    std::uint64_t propagation = 0;
    std::uint64_t user_namespace = 0;
  } attributes;
  constexpr unsigned recursive = 0x8000;
  if (::syscall(SYS_mount_setattr, AT_FDCWD, path.c_str(), recursive, &attributes,
                sizeof attributes) == 0) {
    return;
  }
  // Linux before 5.12 has no mount_setattr. A remount must repeat the flags that the host locked.
  struct statvfs status {};
  must(::statvfs(path.c_str(), &status), "examine " + path);
  const unsigned long kept = status.f_flag & (ST_NODEV | ST_NOEXEC);
  must(::mount(nullptr, path.c_str(), nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | kept,
               nullptr),
       "make " + path + " read-only");
}

void bind_read_only(const Binding& binding) {
  const std::string target = "." + binding.target;
  struct stat status {};
  must(::fstat(binding.source.get(), &status), "examine " + binding.target);
  make_parents(AT_FDCWD, S_ISDIR(status.st_mode) ? target + "/" : target);
  if (!S_ISDIR(status.st_mode)) must(::mknod(target.c_str(), S_IFREG | 0644, 0), "make " + target);
  const std::string source = "/proc/self/fd/" + std::to_string(binding.source.get());
  must(::mount(source.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr),
       "mount " + binding.target);
  make_read_only(target);
}

void make_link(const std::string& path, const std::string& target) {
  make_parents(AT_FDCWD, "." + path);
  must(::symlink(target.c_str(), ("." + path).c_str()), "make the link " + path);
}

void mount_proc() {
  make_parents(AT_FDCWD, "./proc/");
  // hidepid hides the supervisor from programs. The first, better form needs Linux 5.8.
  for (const char* options : {"hidepid=ptraceable", "hidepid=2"}) {
    if (::mount("proc", "./proc", "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC, options) ==
        0) {
      return;
    }
  }
  fail("mount /proc", SetupStep::mount_proc);
}

/// From Linux 5.14, RLIMIT_NPROC counts a user's tasks separately in each user namespace.
bool counts_tasks_per_namespace() {
  utsname system{};
  ::uname(&system);
  return ::strverscmp(system.release, "5.14") >= 0;
}

void map_ids(pid_t supervisor) {
  const std::string folder = "/proc/" + std::to_string(supervisor);
  const auto map = [&](const char* file, uid_t outer) {
    return write_proc(folder + file, std::to_string(inner_id) + " " + std::to_string(outer) + " 1");
  };
  if (::geteuid() == 0 && map("/uid_map", nobody)) {
    if (!map("/gid_map", nobody)) fail("map its group id");
    return;
  }
  if (!write_proc(folder + "/setgroups", "deny")) fail("write setgroups in a user namespace");
  if (!map("/uid_map", ::geteuid())) fail("map its user id");
  if (!map("/gid_map", ::getegid())) fail("map its group id");
}

bool same_time(const timespec& left, const timespec& right) {
  return left.tv_sec == right.tv_sec && left.tv_nsec == right.tv_nsec;
}

void replace_tmpfs(const char* path, const std::string& options, const Privilege& privilege) {
  if (privilege.call(SYS_umount2, path, MNT_DETACH) != 0 && errno != EINVAL) {
    fail(std::string("unmount ") + path);
  }
  must(privilege.call(SYS_mount, "tmpfs", path, "tmpfs", tmpfs_flags, options.c_str()),
       std::string("mount ") + path);
}

/// A capped folder in memory that a run may write to.
class MemoryFolder {
 public:
  explicit MemoryFolder(const char* path) : path_(path) {}

  /// Returns the folder, empty, with room for `capacity`.
  int refresh(DiskUse capacity, const Privilege& privilege) {
    if (folder_ && capacity.bytes == capacity_.bytes && capacity.files == capacity_.files &&
        is_untouched()) {
      return folder_.get();
    }
    folder_.reset();
    // The mount has room for one page and one file more than the capacity, so a full folder means
    // that the run used too much. One more inode is for the folder itself.
    replace_tmpfs(path_,
                  "mode=755,size=" + std::to_string(capacity.bytes + 4096) +
                      ",nr_inodes=" + std::to_string(capacity.files + 2),
                  privilege);
    capacity_ = capacity;
    folder_ = open_folder(AT_FDCWD, path_);
    must(::fstat(folder_.get(), &pristine_), std::string("open ") + path_);
    return folder_.get();
  }

  DiskUse use() const {
    const struct statfs now = space();
    return {(now.f_blocks - now.f_bfree) * static_cast<std::uint64_t>(now.f_bsize),
            now.f_files - now.f_ffree - 1};
  }

  /// Whether it is full, or would be if it held `more` as well.
  bool overflows(DiskUse more) const {
    const struct statfs now = space();
    return now.f_bfree * static_cast<std::uint64_t>(now.f_bsize) <= more.bytes ||
           now.f_ffree <= more.files;
  }

 private:
  struct statfs space() const {
    struct statfs now {};
    must(::fstatfs(folder_.get(), &now), "measure the scratch folder");
    return now;
  }

  /// Most programs never write a file, and then a new mount would be wasted time.
  bool is_untouched() const {
    struct stat now {};
    return use().files == 0 && ::fstat(folder_.get(), &now) == 0 &&
           now.st_mode == pristine_.st_mode && same_time(now.st_atim, pristine_.st_atim) &&
           same_time(now.st_mtim, pristine_.st_mtim) && same_time(now.st_ctim, pristine_.st_ctim);
  }

  const char* path_;
  Fd folder_;
  DiskUse capacity_;
  struct stat pristine_ {};
};

class NamespaceJail : public Jail {
 public:
  explicit NamespaceJail(const sandbox::protocol::Setup& setup)
      : visible_(setup.visible), privilege_(setup.cookie) {}

  pid_t split() override {
    int ends[2];
    must(::pipe2(ends, O_CLOEXEC), "make a pipe");
    const Fd mapped(ends[0]);
    Fd announce(ends[1]);
    constexpr long flags = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET |
                           CLONE_NEWIPC | CLONE_NEWUTS | SIGCHLD;
    const auto pid =
        static_cast<pid_t>(must(::syscall(SYS_clone, flags, 0L, 0L, 0L, 0L),
                                "create a user namespace", SetupStep::create_namespaces));
    char byte = 0;
    if (pid > 0) {
      map_ids(pid);
      drop_root();
      must(::write(announce.get(), &byte, 1), "start the supervisor");
      return pid;
    }
    announce.reset();
    if (::read(mapped.get(), &byte, 1) != 1) ::_exit(1);  // The keeper reports why.
    enter();
    return 0;
  }

  void dismantle() override {}  // The mounts go with the namespace.

  const std::string& root() const override { return root_; }

  void install_program(int bundle) override {
    replace_tmpfs("/program", "mode=755", privilege_);
    unpack_bundle(bundle, open_folder(AT_FDCWD, "/program").get());
    must(privilege_.call(SYS_mount, nullptr, "/program", nullptr,
                         MS_REMOUNT | MS_BIND | MS_RDONLY | tmpfs_flags, nullptr),
         "make the program read-only");
  }

  int fresh_scratch(DiskUse capacity) override {
    if (shared_memory_) shared_memory_->refresh(shared_memory_capacity, privilege_);
    return scratch_.refresh(capacity, privilege_);
  }

  bool scratch_overflowed(const std::vector<pid_t>& /*processes*/) override {
    const DiskUse shared = shared_memory_ ? shared_memory_->use() : DiskUse();
    return shared.bytes > shared_memory_capacity.bytes ||
           shared.files > shared_memory_capacity.files || scratch_.overflows(shared);
  }

  const char* confine_child() const override { return nullptr; }

  std::uint64_t process_limit(std::uint64_t tasks) const override {
    return counts_own_tasks_ ? tasks + 1 : shared_process_limit(tasks);
  }

  void kill_run() const override {
    // Anywhere but in our own PID namespace, this would kill every process of the user.
    if (!entered_ || ::getpid() != 1) throw std::runtime_error("prove that it is in its namespace");
    ::kill(-1, SIGKILL);
  }

 private:
  /// The sources are opened while we still have root's id, since a toolchain may lie in root's home
  /// folder.
  std::vector<Binding> open_bindings() const {
    std::vector<Binding> bindings;
    const auto add = [&](const std::string& source, const std::string& target) {
      bindings.push_back(
          {Fd(must(::open(source.c_str(), O_PATH | O_CLOEXEC), "open " + source)), target});
    };
    for (const auto& visible : visible_) {
      if (visible.link_target.empty()) add(visible.path, visible.path);
    }
    for (const char* device : {"/dev/null", "/dev/random", "/dev/urandom"}) add(device, device);
    // /dev/full reads as zeros too, but unlike /dev/zero it cannot be mapped to get shared memory.
    add("/dev/full", "/dev/zero");
    return bindings;
  }

  void enter() {
    const std::vector<Binding> bindings = open_bindings();
    // This fails for an ordinary user, who must keep their groups. That is no error.
    ::setgroups(0, nullptr);
    must(::setresgid(inner_id, inner_id, inner_id), "take its group id");
    must(::setresuid(inner_id, inner_id, inner_id), "take its user id");
    must(::sethostname("judge", 5), "name its host");
    must(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make its mounts private");

    // Any folder that every host has will do as the place to assemble the new root.
    must(::mount("tmpfs", "/dev", "tmpfs", MS_NOSUID | MS_NODEV, "mode=755"), "mount its root");
    must(::chdir("/dev"), "enter its root");
    for (const Binding& binding : bindings) bind_read_only(binding);
    for (const auto& visible : visible_) {
      if (!visible.link_target.empty()) make_link(visible.path, visible.link_target);
    }
    make_link("/dev/fd", "/proc/self/fd");
    make_link("/dev/stdin", "/proc/self/fd/0");
    make_link("/dev/stdout", "/proc/self/fd/1");
    make_link("/dev/stderr", "/proc/self/fd/2");
    if (::access("./tmp", F_OK) != 0) make_link("/tmp", "/box");
    // There is no /dev/shm of our own if a toolchain lies below that path, since the mount would
    // hide it.
    const std::string shared = std::string(shared_memory_folder) + "/";
    if (std::ranges::none_of(visible_,
                             [&](const auto& each) { return each.path.starts_with(shared); })) {
      make_parents(AT_FDCWD, "." + shared);
      shared_memory_.emplace(shared_memory_folder);
    }
    make_parents(AT_FDCWD, "./box/");
    make_parents(AT_FDCWD, "./program/");
    mount_proc();

    must(::syscall(SYS_pivot_root, ".", "."), "change its root");
    must(::umount2(".", MNT_DETACH), "let go of the host's files");
    must(::chdir("/"), "enter its root");
    make_read_only("/");
    entered_ = true;
  }

  std::vector<sandbox::protocol::Visible> visible_;
  Privilege privilege_;
  std::string root_;
  bool counts_own_tasks_ = counts_tasks_per_namespace();
  bool entered_ = false;
  MemoryFolder scratch_{"/box"};
  std::optional<MemoryFolder> shared_memory_;
};

}  // namespace

std::unique_ptr<Jail> make_namespace_jail(const sandbox::protocol::Setup& setup) {
  return std::make_unique<NamespaceJail>(setup);
}

}  // namespace judge::supervisor
