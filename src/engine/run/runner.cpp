#include "engine/run/runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "base/error.hpp"
#include "engine/host/host.hpp"
#include "engine/run/run_scope.hpp"

namespace judge::engine {
namespace {

using sandbox::Captured;
using sandbox::Sandbox;

/// Enough for a worker's compiler, submission and checker, in two languages.
constexpr std::size_t idle_sandboxes_per_job = 5;

/// Whether the run ended with a signal that the host may have sent. The program may also have sent
/// it to itself; a second run tells which. The JVM exits with 128 plus the signal.
bool killed_from_outside(const Captured* captured) {
  const sandbox::Measurement& measured = captured->measurement;
  const int signal = measured.signal != 0 ? measured.signal : measured.exit_code - 128;
  return measured.stop == sandbox::Stop::none &&
         (signal == SIGKILL || signal == SIGTERM || signal == SIGHUP || signal == SIGINT);
}

bool held_up_by_host(const Captured* captured) {
  const sandbox::Stop stop = captured->measurement.stop;
  return stop == sandbox::Stop::starved || (stop == sandbox::Stop::wall && captured->interrupted);
}

Bytes memory_of(const Job& job) { return job.likely_memory.value_or(job.request.quota.memory); }

/// A job's share of the machine, on the terms of the thread's RunScope.
class Turn {
 public:
  Turn(Admission& admission, const Job& job, Bytes memory, bool alone)
      : sleeper_(as_sleeper(job, alone)),
        job_(job),
        share_(admission, memory, alone, sleeper_.has_value()) {}

  const sandbox::Request& request() const { return sleeper_ ? *sleeper_ : job_.request; }

  void end(const Captured& run) const {
    throw_if_cancelled();
    const sandbox::Measurement& measured = run.measurement;
    if (sleeper_ && (measured.stop == sandbox::Stop::cpu || measured.cpu > sleeper_->quota.cpu)) {
      throw Awake();
    }
    if (RunScope* scope = RunScope::current()) {
      const auto taken = std::chrono::ceil<Duration>(std::chrono::steady_clock::now() - started_);
      scope->longest_run = std::max(scope->longest_run, taken);
    }
  }

 private:
  static std::optional<sandbox::Request> as_sleeper(const Job& job, bool alone) {
    const RunScope* scope = RunScope::current();
    if (alone || scope == nullptr || scope->sleeper_cpu == Duration()) return std::nullopt;
    sandbox::Request request = job.request;
    const Duration half_the_limit = scaled(request.quota.cpu, 0.5 / cpu_quota_factor);
    request.quota.cpu = std::min(scope->sleeper_cpu, half_the_limit);
    return request;
  }

  std::optional<sandbox::Request> sleeper_;
  const Job& job_;
  Admission::Share share_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace

Runner::Runner(std::optional<sandbox::Level> level, std::size_t jobs)
    : asked_level_(level), jobs_(jobs), admission_(jobs, memory_budget(host::available_memory())) {}

Runner::~Runner() {
  for (const auto& sandbox : idle_) sandbox->hang_up();
}

sandbox::Level Runner::level() {
  using sandbox::Level;
  const std::lock_guard lock(level_mutex_);
  if (level_) return *level_;
  std::string reasons;
  for (const Level level : asked_level_ ? std::vector{*asked_level_}
                                        : std::vector{Level::namespaces, Level::landlock}) {
    try {
      give_back(std::make_unique<Sandbox>(sandbox::Profile{.level = level}));
      return *(level_ = level);
    } catch (const Error& failure) {
      reasons +=
          fmt::format("{}{}: {}", reasons.empty() ? "" : "; ", to_string(level), failure.message());
    }
  }
  throw Error(
      "no sandbox works here. " + reasons,
      "Allow user namespaces, or use Linux 5.13 or later with Landlock: 'judge doctor' says "
      "how. For programs that you trust, --sandbox none runs them unconfined.");
}

Captured Runner::run(const Job& job) {
  Captured captured;
  const auto attempt = [&](bool alone) -> std::vector<const Captured*> {
    const Turn turn(admission_, job, memory_of(job), alone);
    std::unique_ptr<Sandbox> sandbox = borrow(job);
    captured = capture(*sandbox, turn.request(), job.capture, StopScope::current());
    give_back(std::move(sandbox));
    turn.end(captured);
    return {&captured};
  };
  run_unspoiled(attempt, job.alone);
  return captured;
}

sandbox::Dialogue Runner::run(const Job& program, const Job& interactor) {
  sandbox::Dialogue dialogue;
  const auto attempt = [&](bool alone) -> std::vector<const Captured*> {
    const Turn turn(admission_, program, memory_of(program) + memory_of(interactor), alone);
    std::unique_ptr<Sandbox> first = borrow(program);
    std::unique_ptr<Sandbox> second = borrow(interactor);
    const auto party = [&](Sandbox& sandbox, const Job& job) {
      return sandbox::Party{sandbox, &job == &program ? turn.request() : job.request,
                            job.capture.output_limit, job.has_failed};
    };
    dialogue = converse(party(*first, program), party(*second, interactor), StopScope::current());
    give_back(std::move(first));
    give_back(std::move(second));
    turn.end(dialogue.program);
    return {&dialogue.program, &dialogue.interactor};
  };
  run_unspoiled(attempt, program.alone);
  return dialogue;
}

void Runner::run_unspoiled(const Attempt& attempt, bool alone) {
  using std::ranges::any_of;
  const RunScope* scope = RunScope::current();
  if (alone && scope != nullptr && scope->should_postpone && scope->should_postpone()) {
    throw Postponed();
  }
  try {
    const auto runs = attempt(alone);
    if (!any_of(runs, held_up_by_host) && !any_of(runs, killed_from_outside)) return;
  } catch (const Error&) {
    // The supervisor may have been killed, and the idle ones with it, so they are all dropped. If
    // the cause lasts, the second attempt throws too.
    std::unique_lock lock(mutex_);
    const auto suspects = std::exchange(idle_, {});
    lock.unlock();
    for (const auto& sandbox : suspects) sandbox->hang_up();
  }
  const std::uint64_t kills_before = host::out_of_memory_kills();
  const auto runs = attempt(true);
  if (any_of(runs, held_up_by_host)) {
    throw Error("this machine is too busy to time a program",
                "Stop other work, or use fewer --jobs, and run the command again.");
  }
  // Otherwise a signal that comes twice is the program's own doing.
  if (any_of(runs, killed_from_outside) && host::out_of_memory_kills() != kills_before) {
    throw Error("this machine ran out of memory and killed a program that was within its limit",
                "Free some memory, or lower the memory limit, and run the command again.");
  }
}

std::unique_ptr<Sandbox> Runner::borrow(const Job& job) {
  sandbox::Profile profile = job.profile;
  profile.level = level();
  std::unique_lock lock(mutex_);
  const auto fits = [&](const auto& sandbox) { return sandbox->profile() == profile; };
  const std::uint64_t program = job.request.program != nullptr ? job.request.program->serial() : 0;
  auto found = std::ranges::find_if(idle_, [&](const auto& sandbox) {
    return fits(sandbox) && (sandbox->installed() == program || sandbox->installed() == 0);
  });
  // Programs that take turns, such as a submission, the reference and the checker, should not keep
  // displacing one another. So one that comes back gets a sandbox of its own.
  if (found == idle_.end() && std::ranges::count_if(idle_, fits) > 1 &&
      (std::erase(displaced_, program) == 0 || idle_.size() >= jobs_ * idle_sandboxes_per_job)) {
    found = std::ranges::find_if(idle_, fits);
    displaced_.push_back((*found)->installed());
    if (displaced_.size() > jobs_ * idle_sandboxes_per_job) displaced_.pop_front();
  }
  if (found == idle_.end()) {
    lock.unlock();
    return std::make_unique<Sandbox>(profile);
  }
  std::unique_ptr<Sandbox> sandbox = std::move(*found);
  idle_.erase(found);
  return sandbox;
}

void Runner::give_back(std::unique_ptr<Sandbox> sandbox) {
  std::unique_ptr<Sandbox> oldest;  // Ends after the lock is released.
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(sandbox));
  if (idle_.size() <= jobs_ * idle_sandboxes_per_job) return;
  oldest = std::move(idle_.front());
  idle_.erase(idle_.begin());
}

}  // namespace judge::engine
