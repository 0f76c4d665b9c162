#include "sandbox/supervisor/watch.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "base/wire.hpp"
#include "sandbox/supervisor/channel.hpp"

namespace judge::supervisor {
namespace {

using sandbox::Stop;

/// How often a run is inspected. A program can touch about 20 MiB of new memory in this time. Most
/// tests end before the first look.
constexpr std::chrono::milliseconds look_every{10};

/// A run that is still runnable after this many times its wall-clock quota is being starved.
constexpr int patience = 20;

Duration to_duration(const timeval& time) {
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

/// Leaves the process unreaped, so that its id and its group's cannot be reused before we kill
/// them.
bool has_ended(pid_t process) {
  siginfo_t info{};
  must(::waitid(P_PID, static_cast<id_t>(process), &info, WEXITED | WNOHANG | WNOWAIT),
       "wait for the program");
  return info.si_pid != 0;
}

}  // namespace

void Watch::continue_from(const Sample& start_up) {
  is_forked_ = true;
  measured_.cpu = measured_.cpu_before_fork = start_up.cpu;
  measured_.peak_memory = start_up.resident;
}

sandbox::Measurement Watch::follow(pid_t program, int child_signals) {
  measured_.stop = wait_for_end(program, child_signals);
  reap_all(program);
  if (measured_.stop == Stop::none && jail_.scratch_overflowed({})) measured_.stop = Stop::disk;
  return measured_;
}

Stop Watch::wait_for_end(pid_t program, int child_signals) {
  while (true) {
    pollfd watched[] = {{child_signals, POLLIN, 0},
                        {channel_fd, POLLIN, 0},
                        {gate_ != nullptr ? gate_->fd() : -1, POLLIN, 0}};
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(inspected_ + look_every - Clock::now());
    if (::poll(watched, 3, static_cast<int>(std::max<long>(left.count(), 0))) < 0 &&
        errno != EINTR) {
      fail("wait for the program");
    }
    if (watched[0].revents != 0) {
      signalfd_siginfo ignored{};
      must(::read(child_signals, &ignored, sizeof ignored), "read a signal");
      if (has_ended(program)) return Stop::none;
    }
    if (watched[1].revents != 0 && !answer_probe(program)) return Stop::asked;
    if (watched[2].revents != 0) {
      if (const std::optional<ForkGate::Attempt> attempt = gate_->take()) gate_->refuse(*attempt);
    }
    if (Clock::now() < inspected_ + look_every) continue;
    if (const Stop stop = inspect(program); stop != Stop::none) return stop;
  }
}

bool Watch::answer_probe(pid_t program) const {
  using sandbox::protocol::Order;
  const Packet packet = receive_packet(privilege_);
  if (packet.bytes.empty() || wire::decode<Order>(packet.bytes).kind != Order::Kind::probe) {
    return false;
  }
  send_reply({.activity = sandbox::Activity{any_runnable(processes_of(program)), measured_.cpu}});
  return true;
}

std::vector<pid_t> Watch::processes_of(pid_t program) const {
  std::vector<pid_t> processes = may_fork_ ? descendants() : std::vector<pid_t>();
  if (processes.empty()) processes.push_back(program);
  return processes;
}

Stop Watch::inspect(pid_t program) {
  const std::vector<pid_t> processes = processes_of(program);
  const Sample sample = sample_processes(processes);
  const Clock::time_point now = Clock::now();
  // A long gap means that the supervisor itself was held up, so only a part of it counts.
  const Clock::duration interval =
      std::min<Clock::duration>(now - std::exchange(inspected_, now), 10 * look_every);
  const Duration worked =
      std::max(measured_.cpu_before_fork + sample.cpu - measured_.cpu, Duration{});
  if (worked * 2 < interval && !any_runnable(processes)) idle_ += interval - worked;
  measured_.cpu += worked;
  measured_.peak_memory = std::max({measured_.peak_memory, sample.resident, sample.page_tables});

  if (measured_.peak_memory > quota_.memory) return Stop::memory;
  if (measured_.cpu > quota_.cpu) return Stop::cpu;
  if (sample.tasks > quota_.tasks) return Stop::tasks;
  if (jail_.scratch_overflowed(processes)) return Stop::disk;
  if (measured_.cpu + idle_ > quota_.wall) return Stop::wall;
  return now - started_ > patience * quota_.wall ? Stop::starved : Stop::none;
}

void Watch::reap_all(pid_t program) {
  const bool may_be_alive = may_fork_ || measured_.stop != Stop::none;
  // Killing the group works even with no PID namespace and a /proc that does not list children.
  if (may_be_alive) ::kill(-program, SIGKILL);
  // A program that was started warm cannot fork, so it is the run's only process.
  if (may_be_alive && is_forked_) ::kill(program, SIGKILL);
  Duration cpu = measured_.cpu_before_fork;
  while (true) {
    if (may_be_alive && !is_forked_) jail_.kill_run();
    int status = 0;
    rusage usage{};
    const pid_t reaped = ::wait4(is_forked_ ? program : -1, &status, __WALL, &usage);
    if (reaped < 0 && errno == ECHILD) break;
    must(reaped, "reap the program");
    cpu += to_duration(usage.ru_utime) + to_duration(usage.ru_stime);
    measured_.peak_memory =
        std::max(measured_.peak_memory, kib(static_cast<std::uint64_t>(usage.ru_maxrss)));
    if (reaped != program) continue;
    measured_.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    measured_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  }
  measured_.cpu = std::max(measured_.cpu, cpu);
}

}  // namespace judge::supervisor
