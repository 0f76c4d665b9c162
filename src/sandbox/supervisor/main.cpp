// judge-supervisor. sandbox/sandbox.hpp explains the process model.

#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <exception>

#include "base/wire.hpp"
#include "sandbox/supervisor/channel.hpp"
#include "sandbox/supervisor/processes.hpp"
#include "sandbox/supervisor/serve.hpp"

namespace judge::supervisor {
namespace {

void close_inherited_descriptors() {
  const Fd open_files = open_folder(AT_FDCWD, "/proc/self/fd");
  if (!open_files) fail("read /proc");
  for (const std::string& name : names_in(open_files.get())) {
    const auto number = static_cast<int>(std::strtol(name.c_str(), nullptr, 10));
    if (number > STDERR_FILENO && number != open_files.get()) ::close(number);
  }
}

void reset_limits() {
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU, RLIMIT_FSIZE, RLIMIT_NOFILE,
                              RLIMIT_STACK, RLIMIT_NPROC}) {
    // Only root may lift a hard limit.
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    if (::setrlimit(resource, &limit) == 0 || ::getrlimit(resource, &limit) != 0) continue;
    limit.rlim_cur = limit.rlim_max;
    ::setrlimit(resource, &limit);
  }
  // A limit of 1, unlike 0, also keeps crashes from the host's crash reporter.
  for (const rlim_t size : {rlim_t{1}, rlim_t{0}}) {
    const rlimit core{size, size};
    if (::setrlimit(RLIMIT_CORE, &core) == 0) break;
  }
}

/// Makes runs independent of the shell that judge was started from.
void shed_inheritance() {
  close_inherited_descriptors();
  reset_limits();
  for (int signal = 1; signal < NSIG; ++signal) ::signal(signal, SIG_DFL);
  // Ctrl-C and SIGTERM are for judge. Its death closes the socket, and then we clean up.
  sigset_t all;
  sigfillset(&all);
  must(::sigprocmask(SIG_SETMASK, &all, nullptr), "block signals");
  ::setsid();
  ::umask(022);
  must(::chdir("/"), "leave the working folder");
  // Without random addresses, a program with undefined behaviour acts the same each time. Some
  // hosts refuse this.
  ::personality(ADDR_NO_RANDOMIZE);
  // With huge pages, a sparsely used array would be far larger on some hosts than on others.
  ::prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
  // A host that is out of memory should kill a program, not the teacher's editor.
  write_proc("/proc/self/oom_score_adj", "500");
}

void end_descendants() {
  do {
    kill_children();
  } while (::waitpid(-1, nullptr, __WALL) > 0);
}

/// Runs the action, and tells judge if it fails.
bool reporting_failure(const auto& action) {
  try {
    action();
    return true;
  } catch (const std::exception& failure) {
    const auto* of_call = dynamic_cast<const CallFailure*>(&failure);
    send_reply({.failure = std::string(failure.what()).substr(0, 4096),
                .failed_call = of_call != nullptr ? of_call->call : sandbox::FailedCall()});
    return false;
  }
}

int keep_or_serve() {
  std::unique_ptr<Jail> jail;
  const bool served = reporting_failure([&] {
    const auto setup = wire::decode<sandbox::protocol::Setup>(receive_packet(Privilege(0)).bytes);
    shed_inheritance();
    jail = setup.level == sandbox::Level::namespaces ? make_namespace_jail(setup)
                                                     : make_host_jail(setup);
    const pid_t supervisor = jail->split();
    if (supervisor == 0) return serve(setup, *jail);
    // Only the supervisor holds the socket now, so judge sees at once when it dies.
    ::close(channel_fd);
    ::waitpid(supervisor, nullptr, 0);
  });
  // Both processes do this, since either may have been killed.
  const bool cleaned = reporting_failure([&] {
    if (!jail) return;
    end_descendants();
    jail->dismantle();
  });
  return served && cleaned ? 0 : 1;
}

}  // namespace
}  // namespace judge::supervisor

// NOLINTNEXTLINE(bugprone-exception-escape): only if a failure cannot even be reported.
int main() { return judge::supervisor::keep_or_serve(); }
