#include "engine/host/doctor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/host/doctor_causes.hpp"
#include "engine/host/doctor_frameworks.hpp"
#include "engine/host/doctor_instruments.hpp"
#include "engine/host/host.hpp"

namespace judge::engine {
namespace {

using Status = Finding::Status;

/// A run that noise slows down by more than this is no longer a near miss, and so may not be timed
/// again.
constexpr double tolerable_noise = 0.25;
constexpr Duration timed_work = std::chrono::milliseconds(40);
constexpr std::size_t timed_rounds = 9;

Finding finding_from(std::string id, Status status, const Error& error) {
  return {std::move(id), status, error.message(), error.remedy()};
}

Finding try_level(sandbox::Level level) {
  const std::string id(to_string(level));
  try {
    const sandbox::Sandbox started({.level = level});
  } catch (const Error& failure) {
    return finding_from(id, Status::missing,
                        explain_refusal(level, failure, read_host_restrictions()));
  }
  if (level != sandbox::Level::none) return {id, Status::ok, "works"};
  return {id, Status::warning, "programs run unconfined",
          "Use --sandbox none only for programs that you would run yourself."};
}

void choose_level(std::optional<sandbox::Level> asked, Checkup& checkup) {
  using sandbox::Level;
  for (const Level level : {Level::namespaces, Level::landlock, Level::none}) {
    if (level == Level::none && asked != level) continue;
    const Finding& tried = checkup.levels.emplace_back(try_level(level));
    if (tried.status != Status::missing && !checkup.level && asked.value_or(level) == level) {
      checkup.level = level;
    }
  }
}

/// The first line that the language's version command prints, on either stream.
std::string ask_version(Runner& runner, const language::Toolchain& tools) {
  if (tools.language.version.empty()) return {};
  const sandbox::Quota quota{
      .cpu = std::chrono::seconds(10), .wall = std::chrono::seconds(20), .memory = gib(1)};
  sandbox::Profile profile = tools.profile;
  profile.may_fork = true;
  const sandbox::Captured run = runner.run(
      {.profile = profile,
       .request = {.argv = tools.language.version,
                   .environment = fill_in(tools.language.environment, {.memory = quota.memory}),
                   .quota = quota},
       .capture = {.output_is_errors = true},
       .likely_memory = mib(256)});
  const std::vector<std::string> lines = split_lines(trim(run.errors));
  if (!run.measurement.succeeded() || lines.empty()) return {};
  return printable_line(trim(lines.front()), 100);
}

/// `engine` is null if no sandbox works. The language is then only looked for, and not tested.
LanguageFinding try_language(const Language& language, Engine* engine) {
  LanguageFinding result{.name = language.name};
  auto status_on_error = Status::missing;
  try {
    const language::Toolchain tools =
        engine != nullptr ? *engine->builder.toolchain(language)
                          : language::find_toolchain(language, sandbox::Level::namespaces);
    const language::Command& first =
        tools.language.compile.empty() ? tools.language.run : tools.language.compile;
    if (!first.empty()) result.path = first.front();
    if (engine == nullptr) {
      result.finding = {language.id, Status::warning, "installed, but not tested",
                        "Get a sandbox to work first."};
      return result;
    }
    status_on_error = Status::failed;
    result.version = ask_version(engine->runner, tools);
    engine->builder.prove_toolchain(language);
    if (language.self_test.empty()) {
      result.finding = {language.id, Status::warning, "installed, but not tested",
                        "Give it a self_test in judge.yaml."};
      return result;
    }
    result.finding = {language.id, Status::ok, "passed its self-test"};
  } catch (const Error& error) {
    result.finding = finding_from(language.id, status_on_error, error);
  }
  return result;
}

void try_languages(const std::vector<Language>& languages, Engine* engine, Checkup& checkup) {
  std::vector<const Language*> tried;
  for (const Language& language : languages) {
    if (language.id != language::binary_language) tried.push_back(&language);
  }
  checkup.languages.resize(tried.size());
  checkup.diagnosis.resize(tried.size());
  Workers(checkup.jobs).for_each(tried.size(), [&](size_t index) {
    const Language& language = *tried[index];
    checkup.languages[index] = try_language(language, engine);
    if (checkup.languages[index].finding.status == Status::ok &&
        language.instruments != language::Instruments::none) {
      checkup.diagnosis[index] = try_instruments(*engine, language);
    }
  });
  std::erase_if(checkup.diagnosis, [](const Finding& finding) { return finding.id.empty(); });
}

std::vector<std::string> ids_of_working_languages(const Checkup& checkup) {
  std::vector<std::string> ids;
  for (const LanguageFinding& language : checkup.languages) {
    if (language.finding.status == Status::ok) ids.push_back(language.finding.id);
  }
  return ids;
}

/// The shell is the one interpreter that every host has.
sandbox::Captured run_shell(Runner& runner, const std::string& script) {
  sandbox::Captured run = runner.run(
      {.request = {.argv = {"/bin/sh", "-c", script},
                   .quota = {.cpu = std::chrono::seconds(5), .wall = std::chrono::seconds(10)}},
       .likely_memory = mib(8)});
  if (run.measurement.succeeded()) return run;
  throw Error("/bin/sh does not run in the sandbox", "Check that it is a POSIX shell.");
}

TimingNoise measure_noise(Engine& engine) {
  const auto time_counting = [&](std::int64_t steps) {
    return run_shell(engine.runner,
                     fmt::format("i=0; while [ $i -lt {} ]; do i=$((i + 1)); done", steps))
        .measurement.cpu;
  };
  constexpr std::int64_t trial_steps = 10'000;
  const Duration trial = std::max<Duration>(time_counting(trial_steps), timed_work / 100);
  const std::int64_t steps = trial_steps * timed_work / trial;

  std::vector<Duration> alone(timed_rounds);
  for (Duration& time : alone) time = time_counting(steps);
  const size_t jobs = engine.workers.count();
  if (jobs == 1) return {summarise_times(alone), summarise_times(alone)};
  std::vector<Duration> together(
      std::max(jobs, timed_rounds * std::min(jobs, host::usable_cores())));
  engine.workers.for_each(together.size(),
                          [&](size_t index) { together[index] = time_counting(steps); });
  return {summarise_times(alone), summarise_times(together)};
}

/// The limits are read inside the sandbox, because it lifts those that it can.
std::vector<Finding> check_ulimits(Runner& runner, Bytes memory_limit) {
  const std::vector<std::string> answers =
      split_words(run_shell(runner, "ulimit -Hs; ulimit -Hv; ulimit -Hd").output);
  const auto limit_at = [&](size_t index) -> std::optional<Bytes> {
    const auto size = index < answers.size() ? parse_integer(answers[index]) : std::nullopt;
    return size ? std::optional(kib(static_cast<std::uint64_t>(*size))) : std::nullopt;
  };
  const auto remedy = [](std::string_view flag, std::string_view item) {
    return fmt::format(
        "Start judge where 'ulimit -H{}' says unlimited. Look for ulimit in your shell's start-up "
        "files, and for '{}' in /etc/security/limits.conf.",
        flag, item);
  };

  const std::optional<Bytes> stack = limit_at(0);
  Finding on_stack{"stack", Status::ok,
                   stack ? "may grow to " + to_string(*stack) : "may use the whole memory limit"};
  if (stack && *stack < memory_limit) {
    on_stack = {
        "stack", Status::warning,
        fmt::format("a hard ulimit of {} makes deep recursion crash within the memory limit",
                    to_string(*stack)),
        remedy("s", "stack")};
  }
  Finding on_addresses{"address-space", Status::ok, "unlimited"};
  if (const std::optional<Bytes> size = limit_at(1) ? limit_at(1) : limit_at(2)) {
    on_addresses = {"address-space", Status::warning,
                    fmt::format("a hard ulimit of {} can stop runtimes, and turn MLE into RTE",
                                to_string(*size)),
                    limit_at(1) ? remedy("v", "as") : remedy("d", "data")};
  }
  return {on_stack, on_addresses};
}

Finding check_cache(const std::optional<fs::path>& folder) {
  if (!folder) {
    return {"cache", Status::warning, "not in use, so no work is remembered",
            "Leave --no-cache out, and set HOME or give --cache-dir."};
  }
  const CacheState state = StoreFolder(*folder).inspect();
  if (!state.trouble.empty()) {
    return {"cache", Status::warning, folder->string() + ": " + state.trouble, state.remedy};
  }
  return {"cache", Status::ok,
          fmt::format("{} of {} in {}", to_string(state.size()), to_string(state.cap),
                      folder->string())};
}

}  // namespace

std::size_t Checkup::working_languages() const {
  return static_cast<size_t>(std::ranges::count_if(languages, [](const LanguageFinding& language) {
    return language.finding.status == Status::ok;
  }));
}

Timings summarise_times(std::vector<Duration> times) {
  std::ranges::sort(times);
  const Duration median = std::max(times[times.size() / 2], Duration(1));
  const Duration range = times[times.size() - 2] - times[1];
  return {median, static_cast<double>(range.count()) / static_cast<double>(median.count())};
}

Finding assess_noise(const TimingNoise& noise, std::size_t jobs) {
  const double slowdown = static_cast<double>(noise.with_all_jobs.median.count()) /
                          static_cast<double>(noise.alone.median.count());
  Finding finding{"timing", Status::ok,
                  fmt::format("varies by {:.0f}% alone", 100 * noise.alone.spread)};
  if (jobs > 1) {
    finding.message += fmt::format("; with {} jobs by {:.0f}%, at {:.2f} times the time", jobs,
                                   100 * noise.with_all_jobs.spread, slowdown);
  }
  if (noise.alone.spread > tolerable_noise) {
    finding.remedy = "Stop other work, plug a laptop in, or leave room in the time limits.";
  } else if (noise.with_all_jobs.spread > tolerable_noise || slowdown > 1 + tolerable_noise) {
    finding.remedy = "Use fewer --jobs where time limits are tight.";
  }
  if (!finding.remedy.empty()) finding.status = Status::warning;
  return finding;
}

Finding assess_memory(Bytes available, Bytes limit, std::size_t jobs) {
  const std::uint64_t fitting = Runner::memory_budget(available).count / limit.count;
  const std::string free = to_string(available) + " free";
  if (fitting >= jobs) {
    return {"memory", Status::ok,
            fmt::format("{}, for {} of {}", free, count_of(jobs, "job"), to_string(limit))};
  }
  return {"memory", Status::warning,
          fitting == 0
              ? fmt::format("{} is too little for one program of {}", free, to_string(limit))
              : fmt::format("{} lets only {} of {} jobs of {} run at once", free, fitting, jobs,
                            to_string(limit)),
          "Free some memory, or lower the memory limit."};
}

Checkup check_up(const Course& course, const EngineOptions& options) {
  Checkup checkup{.jobs = options.jobs};
  choose_level(options.level, checkup);
  std::optional<Engine> engine;
  if (checkup.level) {
    // Grading would refuse a language whose folders hold a private path.
    EngineOptions without_store{
        .jobs = options.jobs, .level = checkup.level, .private_paths = options.all_private_paths()};
    without_store.private_paths.push_back(course.file);
    engine.emplace(course.languages, without_store);
  }
  try_languages(course.languages, engine ? &*engine : nullptr, checkup);
  if (engine) {
    checkup.frameworks =
        look_for_frameworks(*engine, course.frameworks, ids_of_working_languages(checkup));
    try {
      checkup.host = check_ulimits(engine->runner, course.limits.memory);
      checkup.noise = measure_noise(*engine);
      checkup.host.push_back(assess_noise(*checkup.noise, options.jobs));
    } catch (const Error& error) {
      checkup.host.push_back(finding_from("timing", Status::failed, error));
    }
  }
  checkup.host.push_back(
      assess_memory(host::available_memory(), course.limits.memory, options.jobs));
  checkup.host.push_back(check_cache(options.store_folder));
  return checkup;
}

}  // namespace judge::engine
