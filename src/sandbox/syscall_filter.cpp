#include "sandbox/syscall_filter.hpp"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/socket.h>

#include <cerrno>
#include <map>
#include <memory>
#include <mutex>
#include <tuple>
#include <vector>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "sandbox/bundle.hpp"

namespace judge::sandbox {
namespace {

// Anything that is not listed fails with ENOSYS, which makes libraries fall back to an older call.
// That covers what namespaces do not separate (keyrings, io_uring, vsock), memory that escapes the
// resident count (memfd, System V), and calls whose flags a filter cannot read (clone3, openat2).
constexpr std::string_view harmless_calls = R"(
  read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range
  dup dup2 dup3 pipe pipe2 sendfile copy_file_range fadvise64 readahead fsync fdatasync ftruncate
  stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
  getdents getdents64 getcwd chdir fchdir umask creat mkdir mkdirat rmdir unlink unlinkat
  rename renameat renameat2 link linkat symlink symlinkat
  brk munmap mremap mprotect madvise mincore msync membarrier get_mempolicy
  poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
  epoll_pwait2 eventfd eventfd2 timerfd_create timerfd_settime timerfd_gettime signalfd signalfd4
  futex futex_waitv set_robust_list set_tid_address rseq arch_prctl restart_syscall
  rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack
  pause alarm getitimer setitimer timer_create timer_settime timer_gettime timer_getoverrun
  timer_delete nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
  getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups getpgrp
  getpgid getsid getrusage getrlimit setrlimit getpriority getcpu getrandom uname sysinfo
  sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max
  sched_get_priority_min execve execveat exit exit_group wait4 waitid kill tkill tgkill
  recvfrom shutdown getsockname getsockopt
)";

/// None of these has a sixth argument, which is where the cookie goes.
constexpr std::string_view supervisor_calls =
    "mount umount2 recvmsg seccomp landlock_create_ruleset landlock_add_rule "
    "landlock_restrict_self inotify_init1 inotify_add_watch ioctl prlimit64";

constexpr std::uint64_t low_half = 0xFFFFFFFF;

scmp_arg_cmp equal_to(unsigned index, std::uint64_t value) {
  return {index, SCMP_CMP_EQ, value, 0};
}
scmp_arg_cmp other_than(unsigned index, std::uint64_t value) {
  return {index, SCMP_CMP_NE, value, 0};
}
scmp_arg_cmp masked(unsigned index, std::uint64_t mask, std::uint64_t value) {
  return {index, SCMP_CMP_MASKED_EQ, mask, value};
}

/// The rules for one call must not overlap: libseccomp promises no order among them.
class Rules {
 public:
  Rules() : context_(seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), seccomp_release) {
    if (!context_) throw Error("libseccomp cannot make a filter");
    check(seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS)));
  }

  void allow(std::string_view calls, const std::vector<scmp_arg_cmp>& conditions = {}) {
    add(SCMP_ACT_ALLOW, calls, conditions);
  }
  /// Makes the calls return this error without running. An error of 0 makes them seem to succeed.
  void answer(int error, std::string_view calls, const std::vector<scmp_arg_cmp>& conditions = {}) {
    add(SCMP_ACT_ERRNO(static_cast<unsigned>(error)), calls, conditions);
  }

  void ask_supervisor(std::string_view calls, const std::vector<scmp_arg_cmp>& conditions) {
    add(SCMP_ACT_NOTIFY, calls, conditions);
  }

  std::string compile() {
    const Fd file = memory_file();
    check(seccomp_export_bpf(context_.get(), file.get()));
    return content_of(file);
  }

 private:
  static void check(int result) {
    if (result == 0) return;
    errno = -result;
    throw_errno("build the seccomp filter");
  }

  void add(std::uint32_t action, std::string_view calls,
           const std::vector<scmp_arg_cmp>& conditions) {
    for (const std::string& name : split_words(calls)) {
      const int number = seccomp_syscall_resolve_name(name.c_str());
      if (number < 0) continue;  // This architecture has no such call.
      check(seccomp_rule_add_array(context_.get(), action, number,
                                   static_cast<unsigned>(conditions.size()), conditions.data()));
    }
  }

  std::unique_ptr<void, decltype(&seccomp_release)> context_;
};

enum class Forks { allowed, refused, asked_about };

void add_process_rules(Rules& rules, Level level, Forks forks, std::uint64_t cookie) {
  constexpr std::uint64_t kind = CLONE_THREAD | CLONE_PARENT | CLONE_NEWNS | CLONE_NEWCGROUP |
                                 CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID |
                                 CLONE_NEWNET;
  rules.allow("clone", {masked(0, kind, CLONE_THREAD)});
  if (forks == Forks::allowed) {
    rules.allow("clone", {masked(0, kind, 0)});
    rules.allow("fork vfork");
  } else {
    // glibc's wrapper cannot set a sixth argument, so here the cookie is the fifth.
    rules.allow("clone", {masked(0, kind, 0), equal_to(4, cookie)});
    const std::vector<scmp_arg_cmp> by_program{masked(0, kind, 0), other_than(4, cookie)};
    if (forks == Forks::asked_about) {
      rules.ask_supervisor("clone", by_program);
    } else {
      rules.answer(EAGAIN, "clone", by_program);
    }
    rules.answer(EAGAIN, "fork vfork");
  }

  // Without a PID namespace, the process group is what lets one signal end a whole run.
  if (level == Level::namespaces) {
    rules.allow("setsid setpgid");
  } else {
    rules.allow("setpgid", {equal_to(5, cookie)});
    rules.answer(EPERM, "setsid");
  }

  rules.allow("prlimit64 sched_setaffinity", {masked(0, low_half, 0)});
  // Free Pascal sets the policy of each new thread, and gives the thread up if that fails.
  rules.answer(0, "sched_setscheduler");
  for (const int option : {PR_SET_NAME, PR_GET_NAME, PR_SET_TIMERSLACK, PR_GET_TIMERSLACK}) {
    rules.allow("prctl", {masked(0, low_half, static_cast<unsigned>(option))});
  }
  rules.allow("prctl", {masked(0, low_half, PR_SET_PDEATHSIG), equal_to(5, cookie)});
}

void add_memory_rules(Rules& rules) {
  // Shared anonymous mappings are refused, because their pages stay allocated after they leave the
  // resident set, and so would escape the memory limit.
  constexpr std::uint64_t sharing = MAP_SHARED | MAP_ANONYMOUS;
  rules.allow("mmap", {masked(3, MAP_SHARED, 0)});
  rules.allow("mmap", {masked(3, sharing, MAP_SHARED)});
  rules.answer(EPERM, "mmap", {masked(3, sharing, sharing)});
}

void add_descriptor_rules(Rules& rules) {
  for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL}) {
    rules.allow("fcntl", {masked(1, low_half, static_cast<unsigned>(command))});
  }
  // SQLite asks who holds a lock before it uses a write-ahead log. Asking is harmless, since no run
  // ever holds one.
  for (const int command : {F_GETLK, F_OFD_GETLK}) {
    rules.allow("fcntl", {masked(1, low_half, static_cast<unsigned>(command))});
  }
  // Taking a lock only seems to succeed. A real lock on a toolchain's file would be seen by other
  // runs, and could block them.
  for (const int command : {F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW}) {
    rules.answer(0, "fcntl", {masked(1, low_half, static_cast<unsigned>(command))});
  }
  rules.answer(0, "flock");
  for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    rules.allow("ioctl", {masked(1, low_half, static_cast<unsigned>(request))});
  }

  // Runtimes use connected pairs of sockets as pipes. Datagram pairs are not allowed, since they
  // could send to any address.
  constexpr std::uint64_t socket_type = 0xF;
  for (const std::uint64_t type : {SOCK_STREAM, SOCK_SEQPACKET}) {
    rules.allow("socketpair", {masked(0, low_half, AF_UNIX), masked(1, socket_type, type)});
  }
  rules.allow("sendto", {equal_to(4, 0)});
  rules.answer(EACCES, "socket");
}

void add_file_rules(Rules& rules, Level level, bool may_fork, std::uint64_t cookie) {
  // fallocate could take any amount of disk at once. Linkers accept this error, and write instead.
  rules.answer(EOPNOTSUPP, "fallocate");
  if (level == Level::namespaces) {
    rules.allow("open openat truncate chmod fchmod fchmodat utime utimes utimensat");
    return;
  }
  // Before Linux 6.2, Landlock lets O_TRUNC empty a file that is not opened for writing.
  for (const auto& [call, flags] : {std::pair{"open", 1U}, std::pair{"openat", 2U}}) {
    rules.allow(call, {masked(flags, O_TRUNC, 0)});
    rules.allow(call, {masked(flags, O_TRUNC | O_ACCMODE, O_TRUNC | O_WRONLY)});
    rules.allow(call, {masked(flags, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDWR)});
  }
  // Landlock does not guard changes to modes and times, so they are never carried out. Build tools,
  // which may fork, insist on them but lose nothing without them, so there they seem to succeed.
  const int refusal = may_fork ? 0 : EPERM;
  rules.answer(refusal, "chmod fchmod utime utimes utimensat");
  rules.answer(refusal, "fchmodat", {other_than(5, cookie)});
  rules.allow("fchmodat", {equal_to(5, cookie)});
}

std::string compile_rules(Level level, Forks forks, std::uint64_t cookie) {
  Rules rules;
  rules.allow(harmless_calls);
  rules.allow(supervisor_calls, {equal_to(5, cookie)});
  add_process_rules(rules, level, forks, cookie);
  add_memory_rules(rules);
  add_descriptor_rules(rules);
  add_file_rules(rules, level, forks == Forks::allowed, cookie);
  return rules.compile();
}

SyscallFilter compile_filter(Level level, bool may_fork, bool starts_warm) {
  SyscallFilter filter;
  if (level == Level::none) return filter;
  if (::getentropy(&filter.cookie, sizeof filter.cookie) != 0) throw_errno("draw a random number");
  filter.program = compile_rules(level, may_fork ? Forks::allowed : Forks::refused, filter.cookie);
  // Warm starts need a PID namespace, since only that ends a grandchild when the supervisor dies.
  // They also need Linux 5.7, which is libseccomp's level 6.
  if (starts_warm && !may_fork && level == Level::namespaces && seccomp_api_get() >= 6) {
    filter.asking_program = compile_rules(level, Forks::asked_about, filter.cookie);
  }
  return filter;
}

}  // namespace

const SyscallFilter& syscall_filter(Level level, bool may_fork, bool starts_warm) {
  static std::mutex mutex;
  static std::map<std::tuple<Level, bool, bool>, SyscallFilter> compiled;
  const std::lock_guard lock(mutex);
  const std::tuple key{level, may_fork, starts_warm};
  if (!compiled.contains(key)) compiled.emplace(key, compile_filter(level, may_fork, starts_warm));
  return compiled.at(key);
}

}  // namespace judge::sandbox
