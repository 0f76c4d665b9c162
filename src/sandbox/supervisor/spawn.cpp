#include "sandbox/supervisor/spawn.hpp"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

namespace judge::supervisor {
namespace {

constexpr std::uint64_t most_open_files = 256;

/// A runaway recursion must pass the memory limit before it reaches the end of its stack.
constexpr Bytes stack_beyond_memory = mib(8);

struct Launch {
  const sandbox::protocol::Order& order;
  const std::vector<Fd>& descriptors;
  const Jail& jail;
  const Privilege& privilege;
  int scratch;
  std::uint64_t largest_file;
  std::vector<char*> argv;
  std::vector<char*> environment;

  // Written by the child, which shares our memory until it execs.
  const char* failed_step = nullptr;
  int error = 0;
};

std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// Sets a limit, or the host's own if that is lower. A program may raise it only if `may_raise`.
bool set_limit(__rlimit_resource resource, std::uint64_t wanted, bool may_raise = false) {
  rlimit limit{};
  if (::getrlimit(resource, &limit) != 0) return false;
  limit.rlim_cur = std::min<rlim_t>(wanted, limit.rlim_max);
  if (!may_raise) limit.rlim_max = limit.rlim_cur;
  return ::setrlimit(resource, &limit) == 0;
}

const char* prepare_child(const Launch& launch) {
  const sandbox::Quota& quota = launch.order.quota;
  for (int stream = 0; stream < 3; ++stream) {
    if (::dup2(launch.descriptors[static_cast<size_t>(stream)].get(), stream) < 0) {
      return "connect the program's streams";
    }
  }
  if (::fchdir(launch.scratch) != 0) return "enter the scratch folder";
  if (launch.privilege.call(SYS_setpgid, 0, 0) != 0) return "make a process group";
  if (launch.privilege.call(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL) != 0)
    return "make the program end with its supervisor";
  if (const char* step = launch.jail.confine_child()) return step;
  // Solutions often ask for an unlimited stack, which is harmless: its pages count as memory.
  if (!set_limit(RLIMIT_STACK, (quota.memory + stack_beyond_memory).count, true) ||
      !set_limit(RLIMIT_NPROC, launch.jail.process_limit(quota.tasks)) ||
      !set_limit(RLIMIT_FSIZE, launch.largest_file) || !set_limit(RLIMIT_NOFILE, most_open_files)) {
    return "set the program's limits";
  }
  sigset_t none;
  sigemptyset(&none);
  return ::sigprocmask(SIG_SETMASK, &none, nullptr) == 0 ? nullptr : "unblock signals";
}

int child_main(void* argument) {
  Launch& launch = *static_cast<Launch*>(argument);
  launch.failed_step = prepare_child(launch);
  if (launch.failed_step == nullptr) {
    ::execve(launch.argv[0], launch.argv.data(), launch.environment.data());
  }
  launch.error = errno;
  return 127;
}

}  // namespace

Spawned spawn(const sandbox::protocol::Order& order, const std::vector<Fd>& descriptors,
              int scratch, std::uint64_t largest_file, const Jail& jail,
              const Privilege& privilege) {
  Launch launch{order,
                descriptors,
                jail,
                privilege,
                scratch,
                largest_file,
                pointers_to(order.argv),
                pointers_to(order.environment)};
  alignas(16) char stack[32 << 10];
  // The cookie goes in both unused arguments, since architectures order the two differently.
  const std::uint64_t cookie = privilege.cookie();
  const pid_t pid = must(::clone(child_main, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD,
                                 &launch, nullptr, cookie, cookie),
                         "start a process");
  errno = launch.error;
  if (launch.failed_step != nullptr) fail(launch.failed_step);
  return {pid, launch.error};
}

}  // namespace judge::supervisor
