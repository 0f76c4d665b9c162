#include "engine/run/execute.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <optional>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/run/ceilings.hpp"
#include "engine/run/driver_quotes.hpp"
#include "engine/run/verdict.hpp"
#include "engine/submission/sources.hpp"
#include "package/unit_tests.hpp"

namespace judge::engine {
namespace {

using sandbox::Captured;
using namespace std::chrono_literals;

constexpr Bytes least_scratch = mib(64);
constexpr Bytes likely_tool_memory = mib(256);

bool holds_any(std::string_view text, const std::vector<std::string>& marks) {
  return std::ranges::any_of(marks, [&](const std::string& mark) { return contains(text, mark); });
}

std::string last_line(const std::string& errors) {
  const std::string_view text = trim(errors);
  return printable_line(trim(text.substr(text.rfind('\n') + 1)), 200);
}

/// The last line that has one of the language's marks, or nothing.
std::string marked_error_line(const std::string& errors, const Language& language) {
  const std::vector<std::string> lines = split_lines(errors);
  const auto marked = std::find_if(lines.rbegin(), lines.rend(), [&](const std::string& line) {
    return holds_any(line, language.error_lines);
  });
  if (marked == lines.rend()) return {};
  std::string text(trim(*marked));
  // libstdc++ and Rust put the description on the next line.
  if (marked != lines.rbegin() &&
      (text.ends_with(':') || trim(*(marked - 1)).starts_with("what()"))) {
    text += " " + std::string(trim(*(marked - 1)));
  }
  return printable_line(text, 200);
}

/// The memory that a runtime and a test framework may use beyond the limit. The runtime's part is
/// never more than the limit itself, so a runtime that cannot fit in a tiny limit is MLE.
Bytes allowance_of(const Program& program, const Limits& limits) {
  const auto& tests = program.facts().unit_tests;
  return std::min(program.language().runtime_memory, limits.memory) +
         (tests ? tests->framework.startup_memory : Bytes());
}

Ending ending_of(const Captured& run, const Program& program, const Limits& limits) {
  const Language& language = program.language();
  Ending ending{.measurement = run.measurement,
                .output_exceeded = run.output_exceeded,
                .allowance = allowance_of(program, limits),
                .error_line = marked_error_line(run.errors, language)};
  const bool ended_well = run.measurement.succeeded();
  if (ending.error_line.empty() && !ended_well) ending.error_line = last_line(run.errors);
  // If the kernel cannot map a program's globals, it kills the program before any memory is used,
  // so the measured peak shows nothing.
  const bool globals_too_large = run.measurement.signal == SIGSEGV &&
                                 program.facts().static_size > std::max(limits.memory, gib(1));
  // The JVM exits with 0 after a thread other than the first has run out of memory.
  const bool has_crashed = !ended_well || language.java_classes;
  ending.out_of_memory =
      globals_too_large || (has_crashed && holds_any(ending.error_line, language.out_of_memory));
  return ending;
}

/// Times a run again, alone, if other jobs could explain its timeout. A near miss is always timed
/// again. A run that had to be stopped is timed again only if several jobs may run, and only until
/// the program has once been that slow alone, because all other work must wait meanwhile.
void time_again_if_in_doubt(const Runner& runner, const Program& program, Job& job,
                            const Limits& limits, const sandbox::Measurement& measured,
                            const std::function<void()>& measure_again) {
  using sandbox::Stop;
  // Nothing depends on the time of an instrumented program.
  if (program.language().is_instrumented) return;
  if (measured.cpu <= limits.time || measured.peak_memory > job.request.quota.memory) return;
  Program::Record& record = program.record();
  const std::lock_guard lock(record.timing_alone);
  if (measured.stop == Stop::cpu && (record.is_slow_alone || runner.jobs() == 1)) return;
  job.alone = true;
  measure_again();
  if (measured.stop == Stop::cpu) record.is_slow_alone = true;
}

/// `files` is filled with the job's working files, and must outlive the job.
Job job_for(const Program& program, const Invocation& invocation,
            std::optional<sandbox::Bundle>& files) {
  if (const auto views = working_files(program, invocation); !views.empty()) files.emplace(views);
  const Limits& limits = invocation.limits;
  const Placeholders values{.main = program.facts().main,
                            .main_class = program.facts().main_class,
                            .memory = limits.memory};
  language::Command argv = fill_in(program.language().run, values);
  append(argv, invocation.args);
  language::Command environment = fill_in(program.language().environment, values);
  append(environment, invocation.environment);
  const bool is_tool = invocation.is_tool;
  sandbox::Profile profile = program.toolchain().profile;
  profile.may_fork |= invocation.may_fork;
  profile.starts_warm = program.language().starts_warm;
  return {
      .profile = std::move(profile),
      .request = {.argv = std::move(argv),
                  .environment = std::move(environment),
                  .quota = {.cpu = is_tool ? limits.time : scaled(limits.time, cpu_quota_factor),
                            .wall = (is_tool ? limits.time : limits.time * 2) + 1s,
                            .memory = limits.memory + allowance_of(program, limits),
                            .disk = std::max(limits.output, least_scratch)},
                  .program = &program.files(invocation.part),
                  .files = files ? &*files : nullptr,
                  .collect = invocation.collect},
      .capture = {.input = invocation.input, .output_limit = limits.output},
      .likely_memory = is_tool ? std::optional(likely_tool_memory) : std::nullopt};
}

/// Runs the job with room for its start-up, and takes that off the measurement.
Captured run_after_startup(Runner& runner, const Job& job, const Startup& startup) {
  if (!startup.measure) return runner.run(job);
  const auto run_with = [&](Duration time) {
    Job longer = job;
    sandbox::Quota& quota = longer.request.quota;
    quota.cpu += time;
    quota.wall += time * 2;
    return runner.run(longer);
  };
  Captured run = run_with(startup.usual_time);
  std::optional<Duration> taken = startup.measure(run);
  const bool ran_out =
      run.measurement.stop == sandbox::Stop::cpu || run.measurement.stop == sandbox::Stop::wall;
  if (ran_out && (!taken || *taken > startup.usual_time)) {
    run = run_with(taken ? *taken * 2 : startup.usual_time * 10);
    taken = startup.measure(run);
  }
  sandbox::Measurement& measured = run.measurement;
  measured.cpu -= std::min(taken.value_or(Duration()), measured.cpu);
  return run;
}

Execution execution_of(Captured run, const Program& program, const Limits& limits) {
  // A binary that the kernel will not load is its author's fault. Anything else is ours.
  if (run.measurement.start_error != 0 && program.language().id != language::binary_language) {
    errno = run.measurement.start_error;
    throw_errno(fmt::format("start {} in the sandbox", program.language().run.front()));
  }
  run.errors = without_driver_quotes(run.errors, program.facts().sources, program.facts().hidden);
  const Ending ending = ending_of(run, program, limits);
  refuse_if_ceiling_hit(ending, limits);
  return {std::move(run), verdict_of(ending, limits), explain(ending, limits), ending.error_line};
}

}  // namespace

const std::string* Execution::find_collected(std::string_view name) const {
  const auto found = std::ranges::find(collected, name, &File::name);
  return found == collected.end() ? nullptr : &found->content;
}

bool Execution::exited_with(int status) const {
  return (verdict == Verdict::ac || verdict == Verdict::rte) &&
         measurement.stop == sandbox::Stop::none && measurement.signal == 0 &&
         measurement.exit_code == status;
}

Cause Execution::cause() const {
  if (verdict != Verdict::rte) return Cause::other;
  if (measurement.signal != 0) return Cause::signal;
  return exited_with(measurement.exit_code) ? Cause::exit_status : Cause::other;
}

Limits limits_for(const Problem& problem, const Language& language,
                  const course::LimitOverride& own) {
  Limits limits = own.over(problem.limits);
  const auto factor = [&](const std::map<std::string, double>& stated, double usual) {
    return stated.contains(language.id) ? stated.at(language.id) : usual;
  };
  limits.time = scaled(limits.time, factor(problem.time_factors, language.time_factor));
  limits.memory.count = static_cast<std::uint64_t>(static_cast<double>(limits.memory.count) *
                                                   factor(problem.memory_factors, 1));
  return limits;
}

void hash_limits(const Limits& limits, Hasher& hasher) {
  hasher.add(static_cast<std::uint64_t>(limits.time.count()));
  hasher.add(limits.memory.count).add(limits.output.count);
}

std::vector<sandbox::FileView> working_files(const Program& program, const Invocation& invocation) {
  std::vector<sandbox::FileView> files = invocation.files;
  for (const File& own : program.facts().data) {
    if (names_clash(to_lower(own.name), to_lower(invocation.withheld_file))) continue;
    const auto clashes = [&](const auto& given) { return names_clash(own.name, given.name); };
    if (std::ranges::none_of(invocation.files, clashes)) files.push_back({own.name, own.content});
  }
  return files;
}

Execution execute(Runner& runner, const Program& program, const Invocation& invocation) {
  std::optional<sandbox::Bundle> files;
  Job job = job_for(program, invocation, files);
  Captured run = run_after_startup(runner, job, invocation.startup);
  if (!invocation.is_tool) {
    time_again_if_in_doubt(runner, program, job, invocation.limits, run.measurement,
                           [&] { run = run_after_startup(runner, job, invocation.startup); });
  }
  return execution_of(std::move(run), program, invocation.limits);
}

Interaction interact(Runner& runner, const Program& program, const Invocation& invocation,
                     const Program& interactor, const Invocation& interactor_invocation,
                     const std::function<bool(const Execution&)>& accepts) {
  const Limits& limits = invocation.limits;
  const Limits& interactor_limits = interactor_invocation.limits;
  std::optional<sandbox::Bundle> files;
  Job job = job_for(program, invocation, files);
  job.has_failed = [&](const Captured& run) {
    return verdict_of(ending_of(run, program, limits), limits) != Verdict::ac;
  };
  std::optional<sandbox::Bundle> interactor_files;
  Job interactor_job = job_for(interactor, interactor_invocation, interactor_files);
  interactor_job.has_failed = [&](const Captured& run) {
    return !accepts(execution_of(run, interactor, interactor_limits));
  };

  sandbox::Dialogue dialogue = runner.run(job, interactor_job);
  time_again_if_in_doubt(runner, program, job, limits, dialogue.program.measurement,
                         [&] { dialogue = runner.run(job, interactor_job); });
  return {execution_of(std::move(dialogue.program), program, limits),
          execution_of(std::move(dialogue.interactor), interactor, interactor_limits),
          dialogue.interactor_ended_first, std::move(dialogue.transcript)};
}

}  // namespace judge::engine
