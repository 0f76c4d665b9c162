#include "sandbox/supervisor/warm_start.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "base/wire.hpp"
#include "sandbox/supervisor/spawn.hpp"

namespace judge::supervisor {
namespace {

using sandbox::protocol::Order;

constexpr int longest_step_ms = 10'000;

/// What an interpreter may have looked at while it started. That includes the kind of each stream,
/// because it chooses its buffers by whether a stream is a file or a pipe.
std::string conditions_of(const Order& order, const std::vector<Fd>& descriptors) {
  wire::Writer write;
  write(order.argv, order.environment, order.quota.memory, order.quota.tasks);
  for (size_t stream = 0; stream < 3; ++stream) {
    struct stat status {};
    must(::fstat(descriptors[stream].get(), &status), "examine the program's streams");
    write(status.st_mode & S_IFMT);
  }
  return write.take();
}

bool has_any_child_ended_or_stopped() {
  siginfo_t info{};
  return ::waitid(P_ALL, 0, &info, WEXITED | WSTOPPED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

}  // namespace

std::optional<pid_t> WarmStarter::start(const Order& order, const std::vector<Fd>& descriptors,
                                        int scratch, std::uint64_t largest_file) {
  std::string conditions = conditions_of(order, descriptors);
  std::optional<pid_t> program;
  if (waiting_ && conditions == conditions_) program = fork_program(descriptors, largest_file);
  if (program) return program;

  discard();
  if (conditions == failed_conditions_) return std::nullopt;
  if (start_interpreter(order, descriptors, scratch))
    program = fork_program(descriptors, largest_file);
  (program ? conditions_ : failed_conditions_) = std::move(conditions);
  if (!program) discard();
  return program;
}

void WarmStarter::discard() {
  waiting_.reset();
  do {
    jail_.kill_run();
  } while (::waitpid(-1, nullptr, __WALL) > 0);
}

bool WarmStarter::start_interpreter(Order order, const std::vector<Fd>& descriptors, int scratch) {
  order.environment.emplace_back("JUDGE_WARM_START=1");
  ++order.quota.tasks;
  const Spawned spawned = spawn(order, descriptors, scratch, RLIM_INFINITY, jail_, privilege_);
  waiting_ = next_attempt();
  if (!waiting_ || waiting_->process != spawned.pid) return false;
  start_up_ = sample_processes({spawned.pid});
  // The interpreter's streams become /dev/null. A later run could otherwise open this run's streams
  // through /proc.
  const Fd nothing(must(::open("/dev/null", O_RDWR | O_CLOEXEC), "open /dev/null"));
  for (int stream = 0; stream < 3; ++stream) {
    if (!gate_.give(*waiting_, nothing.get(), stream)) return false;
  }
  return true;
}

std::optional<pid_t> WarmStarter::fork_program(const std::vector<Fd>& descriptors,
                                               std::uint64_t largest_file) {
  const pid_t interpreter = waiting_->process;
  if (!gate_.allow(*waiting_)) return std::nullopt;
  const std::optional<ForkGate::Attempt> child = next_attempt();
  if (!child || child->process == interpreter || !gate_.allow(*child)) return std::nullopt;

  // The program's attempt and the interpreter's next one come in either order. The interpreter's
  // comes only after the child between them has exited.
  std::optional<ForkGate::Attempt> program = next_attempt();
  waiting_ = program ? next_attempt() : std::nullopt;
  if (!waiting_) return std::nullopt;
  if (program->process == interpreter) std::swap(program, waiting_);
  if (waiting_->process != interpreter) return std::nullopt;

  for (int stream = 0; stream < 3; ++stream) {
    const int descriptor = descriptors[static_cast<size_t>(stream)].get();
    if (!gate_.give(*program, descriptor, stream)) return std::nullopt;
  }
  const rlimit size{largest_file, largest_file};
  if (privilege_.call(SYS_prlimit64, program->process, RLIMIT_FSIZE, &size, nullptr) != 0 ||
      !gate_.refuse(*program)) {
    return std::nullopt;
  }
  return program->process;
}

std::optional<ForkGate::Attempt> WarmStarter::next_attempt() const {
  while (true) {
    pollfd watched[] = {{gate_.fd(), POLLIN, 0}, {child_signals_, POLLIN, 0}};
    if (::poll(watched, 2, longest_step_ms) <= 0) return std::nullopt;
    if (watched[0].revents != 0) return gate_.take();
    signalfd_siginfo ignored{};
    must(::read(child_signals_, &ignored, sizeof ignored), "read a signal");
    if (has_any_child_ended_or_stopped()) return std::nullopt;
  }
}

}  // namespace judge::supervisor
