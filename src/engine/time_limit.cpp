#include "engine/time_limit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "base/wire.hpp"
#include "engine/check/judge_test.hpp"
#include "engine/run/execute.hpp"
#include "package/unit_tests.hpp"

namespace judge::engine {
namespace {

using package::Expectation;
using TimeBound = Expectation::TimeBound;

bool bounds_from(const package::FiledSolution& solution, TimeBound side) {
  return std::ranges::count(solution.expectations, side, &Expectation::time_bound) > 0;
}

SolutionTime slowest_test(Engine& engine, const Problem& problem, const Program& program,
                          const Expectation& rule) {
  std::vector<TestResult> results(problem.tests.size());
  std::atomic<bool> was_stopped = false;
  engine.workers.for_each(results.size(), [&](size_t index) {
    const Test& test = problem.tests[index];
    if (was_stopped || !rule.covers(test.name)) return;
    results[index] = judge_test(engine, problem, program, test);
    if (results[index].verdict == Verdict::tle) was_stopped = true;
  });
  SolutionTime slowest{.bound = rule.time_bound, .was_stopped = was_stopped};
  const double factor = std::chrono::duration<double>(problem.limits.time) /
                        limits_for(problem, program.language()).time;
  for (const TestResult& result : results) {
    const Duration time =
        result.verdict == Verdict::tle ? problem.limits.time : scaled(result.time, factor);
    if (!result.verdict || (time <= slowest.time && !slowest.test.empty())) continue;
    slowest.time = time;
    slowest.test = result.name;
  }
  return slowest;
}

/// The key leaves out the build of judge and the toolchains, because an upgrade should not move a
/// class's limit.
Digest inference_key(Engine& engine, const Problem& problem) {
  const package::TimeRule& rule = problem.time_rule;
  Hasher hasher;
  hasher.add("time limit").add(engine.cpu_model);
  hasher.add(fmt::format("{} {}", rule.above_accepted, rule.resolution.count()));
  for (const Language& language : engine.builder.languages()) {
    if (language.time_factor != 1)
      hasher.add(fmt::format("{} {}", language.id, language.time_factor));
  }
  // These can make a solution fail early, and so seem quick.
  hasher.add(problem.limits.memory.count).add(problem.limits.output.count);
  hasher.add(problem.files.input).add(problem.files.output);
  if (!problem.encoding.empty()) hasher.add(problem.encoding);
  for (const auto* tool : {&problem.checker, &problem.interactor}) {
    if (*tool) hasher.add(hash_files(read_submission((*tool)->path, Links::follow).files));
  }
  if (problem.unit_tests) hasher.add(problem.unit_tests->digest);
  for (const auto& [name, value] : problem.constants) hasher.add(name).add(value);
  for (const auto& [language, files] : problem.included)
    hasher.add(language).add(hash_files(files));
  for (const package::FiledSolution& solution : problem.solutions) {
    if (!bounds_from(solution, TimeBound::lower)) continue;
    hasher.add(solution.source.name).add(solution.source.language);
    hasher.add(hash_files(read_submission(solution.source.path, Links::follow).files));
    for (const Expectation& each : solution.expectations) {
      if (each.time_bound == TimeBound::lower) hasher.add(each.tests);
    }
  }
  for (const Test& test : problem.tests) {
    hasher.add(test.name).add(engine.test_data.describe(problem, test.input).digest).add(test.args);
    hasher.add(hash_files(read_test_files(test.files)));
  }
  return hasher.finish();
}

struct InferredLimit {
  Duration limit{};
  /// How the limit was worked out, for the warning.
  std::string reason;

  static void fields(auto& self, auto& each) { each(self.limit, self.reason); }
};

/// Empty if no solution could be timed.
std::optional<InferredLimit> limit_from(const Problem& problem, SolutionTimes measured) {
  for (const SolutionTime& time : measured.times) {
    if (!time.was_stopped || !time.solution.starts_with("accepted/")) continue;
    throw Error(
        {display_path(problem.folder / "submissions" / time.solution)},
        fmt::format("no time limit can be inferred: this does not finish {} in {}",
                    printable_line(time.test), to_string(Duration(longest_measured_run))),
        "Mend it, or state a limit in the problem's entry in judge.yaml: limits: {time: 2s}");
  }
  // A wrong solution that never ends says nothing of what a right one needs.
  std::erase_if(measured.times, [](const SolutionTime& time) { return time.was_stopped; });
  const std::optional<TimeProposal> proposal =
      propose_time_limit(problem.time_rule, measured.times);
  if (!proposal) return std::nullopt;
  const SolutionTime& slowest = proposal->slowest;
  std::string reason = fmt::format("{} times the {} that {} takes on {}, rounded up",
                                   problem.time_rule.above_accepted, to_string(slowest.time),
                                   slowest.solution, slowest.test);
  if (!measured.left_out.empty()) {
    reason += fmt::format(" ({} could not be built here)",
                          count_of(measured.left_out.size(), "other solution"));
  }
  return InferredLimit{proposal->limit, printable_line(reason)};
}

}  // namespace

SolutionTimes measure_solutions(Engine& engine, const Problem& problem, TimeBound side,
                                Duration ceiling) {
  Problem generous = problem;
  generous.limits.time = ceiling;
  for (Test& test : generous.tests) test.limits.time.reset();
  std::vector<SolutionTimes> of_each(problem.solutions.size());
  engine.workers.for_each(of_each.size(), [&](size_t index) {
    const package::FiledSolution& solution = problem.solutions[index];
    if (!bounds_from(solution, side)) return;
    const Program* program = nullptr;
    try {
      program = &engine.builder.package_program(problem, solution.source);
    } catch (const Error&) {
      of_each[index].left_out.push_back(solution.source.name);
      return;
    }
    for (const Expectation& rule : solution.expectations) {
      if (rule.time_bound != side) continue;
      SolutionTime time = slowest_test(engine, generous, *program, rule);
      time.solution = solution.source.name;
      if (!time.test.empty()) of_each[index].times.push_back(std::move(time));
    }
  });
  SolutionTimes all;
  for (const SolutionTimes& one : of_each) {
    append(all.times, one.times);
    append(all.left_out, one.left_out);
  }
  return all;
}

std::optional<TimeProposal> propose_time_limit(const package::TimeRule& rule,
                                               const std::vector<SolutionTime>& times) {
  const SolutionTime* slowest = nullptr;
  for (const SolutionTime& time : times) {
    if (time.bound != TimeBound::lower) continue;
    if (slowest == nullptr || time.time > slowest->time) slowest = &time;
  }
  if (slowest == nullptr) return std::nullopt;
  const Duration least = std::max(scaled(slowest->time, rule.above_accepted), Duration(1));
  TimeProposal proposal{
      .limit = (least + rule.resolution - Duration(1)) / rule.resolution * rule.resolution,
      .slowest = *slowest};
  for (const SolutionTime& time : times) {
    if (time.bound == TimeBound::upper && !time.was_stopped &&
        time.time < scaled(proposal.limit, rule.below_too_slow)) {
      proposal.too_fast.push_back(time);
    }
  }
  return proposal;
}

void infer_time_limit(Engine& engine, Problem& problem) {
  const auto is_timed = [](const package::FiledSolution& solution) {
    return bounds_from(solution, TimeBound::lower);
  };
  if (!problem.awaits_time_limit || problem.tests.empty() ||
      std::ranges::none_of(problem.solutions, is_timed)) {
    return;
  }
  const Digest key = inference_key(engine, problem);
  std::optional<InferredLimit> inferred;
  std::string reason = "none of its solutions could be timed";
  if (const std::optional<std::string> stored = engine.store.get(key)) {
    inferred = wire::decode<InferredLimit>(*stored);
  } else {
    inferred = limit_from(
        problem, measure_solutions(engine, problem, TimeBound::lower, longest_measured_run));
    if (inferred) engine.store.put(key, wire::encode(*inferred));
  }
  if (inferred) {
    problem.limits.time = inferred->limit;
    reason = inferred->reason;
  }
  problem.awaits_time_limit = false;
  problem.inference_warning = fmt::format("{} states no time limit, so it is {}: {}", problem.id,
                                          to_string(problem.limits.time), reason);
  problem.warnings.push_back(problem.inference_warning);
}

}  // namespace judge::engine
