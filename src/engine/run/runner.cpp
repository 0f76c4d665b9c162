#include "engine/run/runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/host/host.hpp"

namespace judge::engine {
namespace {

/// Enough for a worker's compiler, submission and checker, in two languages.
constexpr std::size_t idle_sandboxes_per_job = 5;

/// Or by itself, which only a second run can tell. The JVM exits with 128 plus the signal.
bool killed_from_outside(const sandbox::Captured* captured) {
  const sandbox::Measurement& measured = captured->measurement;
  const int signal = measured.signal != 0 ? measured.signal : measured.exit_code - 128;
  return measured.stop == sandbox::Stop::none &&
         (signal == SIGKILL || signal == SIGTERM || signal == SIGHUP || signal == SIGINT);
}

bool held_up_by_host(const sandbox::Captured* captured) {
  const sandbox::Stop stop = captured->measurement.stop;
  return stop == sandbox::Stop::starved || (stop == sandbox::Stop::wall && captured->interrupted);
}

Bytes memory_of(const Job& job) { return job.likely_memory.value_or(job.request.quota.memory); }

void refuse_if_readable(const fs::path& secret, const fs::path& readable) {
  if (!is_within(secret, readable)) return;
  throw Error({secret.string()},
              "submissions could read this, since their toolchain needs " + readable.string(),
              "Move it to a folder outside that one.");
}

}  // namespace

/// Holds a job's share of the machine.
class Runner::Admission {
 public:
  Admission(Runner& runner, Bytes memory, bool alone)
      : runner_(runner), memory_(memory), alone_(alone) {
    std::unique_lock lock(runner.mutex_);
    if (alone) ++runner.wanting_solitude_;
    runner.job_ended_.wait(lock, [&] {
      if (alone) return runner.running_ == 0;
      return runner.wanting_solitude_ == 0 &&
             (runner.running_ == 0 || runner.memory_admitted_ + memory <= runner.memory_budget_);
    });
    ++runner.running_;
    runner.memory_admitted_.count += memory.count;
  }
  Admission(const Admission&) = delete;
  Admission& operator=(const Admission&) = delete;
  ~Admission() {
    const std::lock_guard lock(runner_.mutex_);
    --runner_.running_;
    runner_.memory_admitted_.count -= memory_.count;
    if (alone_) --runner_.wanting_solitude_;
    runner_.job_ended_.notify_all();
  }

 private:
  Runner& runner_;
  Bytes memory_;
  bool alone_;
};

Runner::Runner(std::optional<sandbox::Level> level, std::size_t jobs)
    : asked_level_(level), jobs_(jobs), memory_budget_(memory_budget(host::available_memory())) {}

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
      give_back(std::make_unique<sandbox::Sandbox>(sandbox::Profile{.level = level}));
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

void Runner::keep_private(const fs::path& path) {
  const fs::path real = fs::weakly_canonical(fs::absolute(path));
  const std::lock_guard lock(mutex_);
  for (const fs::path& readable : readable_paths_) refuse_if_readable(real, readable);
  private_paths_.insert(real);
}

sandbox::Captured Runner::run(const Job& job) {
  const sandbox::Profile profile = vetted_profile(job);
  sandbox::Captured captured;
  const auto attempt = [&](bool alone) -> std::vector<const sandbox::Captured*> {
    const Admission admission(*this, memory_of(job), alone);
    std::unique_ptr<sandbox::Sandbox> sandbox = borrow(job, profile);
    captured = capture(*sandbox, job.request, job.capture);
    give_back(std::move(sandbox));
    return {&captured};
  };
  run_unspoiled(attempt, job.alone);
  return captured;
}

sandbox::Dialogue Runner::run(const Job& program, const Job& interactor) {
  const sandbox::Profile program_profile = vetted_profile(program);
  const sandbox::Profile interactor_profile = vetted_profile(interactor);
  sandbox::Dialogue dialogue;
  const auto attempt = [&](bool alone) -> std::vector<const sandbox::Captured*> {
    const Admission admission(*this, memory_of(program) + memory_of(interactor), alone);
    std::unique_ptr<sandbox::Sandbox> first = borrow(program, program_profile);
    std::unique_ptr<sandbox::Sandbox> second = borrow(interactor, interactor_profile);
    const auto party = [](sandbox::Sandbox& sandbox, const Job& job) {
      return sandbox::Party{sandbox, job.request, job.capture.output_limit, job.has_failed};
    };
    dialogue = converse(party(*first, program), party(*second, interactor));
    give_back(std::move(first));
    give_back(std::move(second));
    return {&dialogue.program, &dialogue.interactor};
  };
  run_unspoiled(attempt, program.alone);
  return dialogue;
}

void Runner::run_unspoiled(const Attempt& attempt, bool alone) {
  using std::ranges::any_of;
  try {
    const auto runs = attempt(alone);
    if (!any_of(runs, held_up_by_host) && !any_of(runs, killed_from_outside)) return;
  } catch (const Error&) {
    // The supervisor may have been killed, and others with it. A lasting cause will show again.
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

sandbox::Profile Runner::vetted_profile(const Job& job) {
  sandbox::Profile profile = job.profile;
  profile.level = level();
  const std::lock_guard lock(mutex_);
  if (profile.level != sandbox::Level::none && !contains(vetted_, profile)) {
    for (const fs::path& path : sandbox::readable_paths(profile)) {
      for (const fs::path& secret : private_paths_) refuse_if_readable(secret, path);
      readable_paths_.insert(path);
    }
    vetted_.push_back(profile);
  }
  return profile;
}

std::unique_ptr<sandbox::Sandbox> Runner::borrow(const Job& job, const sandbox::Profile& profile) {
  std::unique_lock lock(mutex_);
  const auto fits = [&](const auto& sandbox) { return sandbox->profile() == profile; };
  const std::uint64_t program = job.request.program != nullptr ? job.request.program->serial() : 0;
  auto found = std::ranges::find_if(idle_, [&](const auto& sandbox) {
    return fits(sandbox) && (sandbox->installed() == program || sandbox->installed() == 0);
  });
  // Programs that take turns, such as a submission, the reference and the checker, should not keep
  // displacing one another. So one that comes back gets a sandbox of its own.
  if (found == idle_.end() && std::ranges::count_if(idle_, fits) > 1 &&
      (displaced_.erase(program) == 0 || idle_.size() >= jobs_ * idle_sandboxes_per_job)) {
    found = std::ranges::find_if(idle_, fits);
    displaced_.insert((*found)->installed());
  }
  if (found == idle_.end()) {
    lock.unlock();
    return std::make_unique<sandbox::Sandbox>(profile);
  }
  std::unique_ptr<sandbox::Sandbox> sandbox = std::move(*found);
  idle_.erase(found);
  return sandbox;
}

void Runner::give_back(std::unique_ptr<sandbox::Sandbox> sandbox) {
  std::unique_ptr<sandbox::Sandbox> oldest;  // Ends after the lock is released.
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(sandbox));
  if (idle_.size() <= jobs_ * idle_sandboxes_per_job) return;
  oldest = std::move(idle_.front());
  idle_.erase(idle_.begin());
}

}  // namespace judge::engine
