// The filed solutions, and the time limit that their times call for.

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "authoring/verify/expected.hpp"
#include "authoring/verify/parts.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/judge.hpp"
#include "engine/submission/included.hpp"
#include "engine/time_limit.hpp"

namespace judge::authoring::verifying {
namespace {

using engine::SolutionTime;
using Side = package::Expectation::TimeBound;

bool can_be_built(Engine& engine, const Problem& problem, const Submission& files) {
  const std::vector<Language>& languages = engine.builder.languages();
  if (!files.language.empty() && language::find_language(languages, files.language) == nullptr)
    return false;
  const engine::Sources sources = engine::prepare_solution(files, languages, problem);
  if (sources.language == nullptr) return !sources.has_unknown_extension;
  try {
    engine.builder.toolchain(*sources.language);
  } catch (const Error&) {
    return false;
  }
  return true;
}

Error fault_of(const package::FiledSolution& solution, const SubmissionResult& result,
               const UnmetExpectations& unmet) {
  const Location where = place_of(solution.source.path);
  if (result.verdict == Verdict::je) return {where, "judging this fails: " + result.message};
  if (result.verdict == Verdict::ce) {
    return {
        where, "this does not compile: " + result.message,
        "Correct it.\n" +
            excerpt(result.judge_log.empty() ? result.compile_log : result.judge_log, 0, {6, 160})};
  }
  std::string message = join(unmet.faults, "; ");
  if (!unmet.test_message.empty()) message += fmt::format(" ({})", unmet.test_message);
  return {where, message,
          result.verdict == Verdict::ac && solution.folder != "accepted"
              ? "Add a test that catches it, or file it as accepted. judge stress looks for one."
              : "Correct the solution or the test, or file it under what it gets."};
}

/// The times of the solutions that must fit the limit. Each is scaled as if its test and its
/// language had the problem's own limit.
std::vector<SolutionTime> times_that_must_fit(const Problem& problem, const Verification& found) {
  std::vector<SolutionTime> times;
  for (size_t index = 0; index < found.solutions.size(); ++index) {
    const auto& [name, result, is_as_expected, offence] = found.solutions[index];
    for (size_t place = 0; result && place < result->tests.size(); ++place) {
      const TestResult& test = result->tests[place];
      const auto binds = [&](const package::Expectation& rule) {
        return rule.time_bound == Side::lower && rule.covers(test.name);
      };
      const package::FiledSolution& filed = problem.solutions[index];
      const bool was_stopped = test.verdict == Verdict::tle;
      if (std::ranges::none_of(filed.expectations, binds)) continue;
      // A wrong solution that never ends says nothing of what a right one needs.
      if (was_stopped && filed.folder != "accepted") continue;
      const std::chrono::duration<double> limit = problem.limits.time;
      const double factor = limit / result->time_limit *
                            (limit / problem.tests[place].limits.over(problem.limits).time);
      times.push_back({name, test.name, scaled(test.time, factor), Side::lower, was_stopped});
    }
  }
  return times;
}

bool has_timed_out(const VerifiedSolution& solution) {
  return solution.result &&
         std::ranges::count(solution.result->tests, Verdict::tle, &TestResult::verdict) > 0;
}

/// A time limit that keeps both margins. It is a multiple of the rule's resolution if possible, and
/// otherwise of 100 ms.
std::optional<Duration> limit_between(package::TimeRule rule,
                                      const std::vector<SolutionTime>& times) {
  for (const Duration step : {rule.resolution, Duration(std::chrono::milliseconds(100))}) {
    rule.resolution = step;
    const std::optional<engine::TimeProposal> proposal = engine::propose_time_limit(rule, times);
    if (proposal && proposal->too_fast.empty()) return proposal->limit;
  }
  return {};
}

}  // namespace

void check_solutions(Engine& engine, const Problem& problem, const ProblemToVerify& subject,
                     Verification& found) {
  const std::vector<package::FiledSolution>& filed = problem.solutions;
  // Without the course's points and credit, since expectations are on the package's own scale.
  const CourseProblem entry{.id = problem.id, .path = problem.folder};
  std::atomic<size_t> done = 0;
  const auto advance = [&](size_t tests) {
    if (subject.on_progress)
      subject.on_progress(done += tests, filed.size() * problem.tests.size());
  };
  std::vector<VerifiedSolution> solutions(filed.size());
  engine.builder.expect_builds(filed.size());
  engine.workers.for_each(filed.size(), [&](size_t index) {
    solutions[index].name = filed[index].source.name;
    const Submission files = engine::read_package_program(problem, filed[index].source);
    if (!can_be_built(engine, problem, files)) return advance(problem.tests.size());
    solutions[index].result = judge_submission(engine, problem, entry, files,
                                               {.penalises = false, .on_progress = advance});
  });

  bool has_run_accepted = false;
  for (size_t index = 0; index < filed.size(); ++index) {
    VerifiedSolution& solution = solutions[index];
    if (!solution.result) continue;
    has_run_accepted = has_run_accepted || filed[index].folder == "accepted";
    const UnmetExpectations unmet = unmet_expectations(filed[index].expectations, *solution.result);
    solution.is_as_expected = unmet.faults.empty();
    solution.offence = unmet.offence;
    if (!unmet.faults.empty()) found.add_error(fault_of(filed[index], *solution.result, unmet));
  }
  found.solutions = std::move(solutions);
  if (has_run_accepted || !subject.part.solutions.empty()) return;
  if (problem.reference() != nullptr) {
    found.warnings.emplace_back(place_of(problem.reference()->source.path),
                                "no accepted solution can be run here, so none tests the answers",
                                "Install its language. judge doctor lists them.");
  } else if (!problem.is_icpc()) {
    found.warnings.emplace_back(place_of(problem.folder), "no right solution tests the answers",
                                "Put one in submissions/accepted/.");
  }
}

void check_penalties(Engine& engine, const Problem& problem, Verification& found) {
  if (!problem.penalties.counts_memory_errors()) return;
  for (size_t index = 0; index < found.solutions.size(); ++index) {
    const package::FiledSolution& filed = problem.solutions[index];
    const std::optional<SubmissionResult>& judged = found.solutions[index].result;
    if (filed.folder != "accepted" || !judged || judged->verdict != Verdict::ac) continue;
    const SubmissionResult result =
        judge_submission(engine, problem, {.id = problem.id, .path = problem.folder},
                         engine::read_package_program(problem, filed.source));
    const Location where = place_of(filed.source.path);
    if (const Diagnosis& error = result.penalty.error) {
      found.warnings.emplace_back(
          where,
          fmt::format("this would get the penalty for memory errors, for line {} of {} on {}",
                      error.line, printable_line(error.file), printable_line(error.test)),
          error.message + " If the problem's own code is to blame, every student would get it.");
    }
    for (const Doubt& doubt : result.doubts) {
      if (doubt.kind != Doubt::Kind::memory_unchecked) continue;
      found.warnings.emplace_back(
          where, "this " + doubt.reason,
          "Students' programs would be flagged likewise. Mend the problem's own code if it has the "
          "error, or else see what 'judge doctor' says.");
    }
  }
}

void check_time_limit(Engine& engine, const Problem& problem, bool is_inferred,
                      Verification& found) {
  const package::TimeRule& rule = problem.time_rule;
  const Duration limit = problem.limits.time;
  const bool has_one_limit = std::ranges::none_of(
      problem.tests, [](const Test& test) { return test.limits.time.has_value(); });
  std::vector<SolutionTime> times = times_that_must_fit(problem, found);
  if (std::ranges::any_of(times, &SolutionTime::was_stopped)) {
    // That is an error already. More time shows whether another limit would mend it.
    constexpr double more_time = 4;
    if (!has_one_limit) return;
    times = measure_solutions(engine, problem, Side::lower, scaled(limit, more_time)).times;
    if (std::ranges::any_of(times, &SolutionTime::was_stopped)) return;
  }
  const std::optional<engine::TimeProposal> least = engine::propose_time_limit(rule, times);
  if (!least) return;

  std::vector<std::pair<std::string, std::string>> too_near;
  const SolutionTime& slowest = least->slowest;
  // An inferred limit has this margin, but for the noise between two measurements.
  if (!is_inferred && scaled(slowest.time, rule.above_accepted) > limit) {
    too_near.emplace_back(
        slowest.solution,
        fmt::format("this takes {} on {}, and the time limit of {} should be {} times that",
                    to_string(slowest.time), slowest.test, to_string(limit), rule.above_accepted));
  }
  if (has_one_limit) {
    const Duration highest = too_near.empty() ? limit : least->limit;
    const Duration ceiling = scaled(highest, rule.below_too_slow);
    for (const SolutionTime& time :
         measure_solutions(engine, problem, Side::upper, ceiling).times) {
      const auto judged =
          std::ranges::find(found.solutions, time.solution, &VerifiedSolution::name);
      // A solution that did not time out at all has already been reported as an error.
      if (!has_timed_out(*judged)) continue;
      times.push_back(time);
      if (time.was_stopped || time.time >= scaled(limit, rule.below_too_slow)) continue;
      too_near.emplace_back(
          time.solution,
          fmt::format("this takes at most {}, and should take {} times the time limit of {}",
                      to_string(time.time), rule.below_too_slow, to_string(limit)));
    }
  }
  if (too_near.empty()) return;

  found.proposed_time_limit = limit_between(rule, times);
  const std::string remedy =
      found.proposed_time_limit
          ? fmt::format("A limit of {} keeps the margins.", to_string(*found.proposed_time_limit))
          : "No limit keeps both margins. Add larger tests, or make the right solutions faster.";
  for (const auto& near : too_near) {
    const auto is_it = [&](const package::FiledSolution& filed) {
      return filed.source.name == near.first;
    };
    found.warnings.emplace_back(
        place_of(std::ranges::find_if(problem.solutions, is_it)->source.path), near.second, remedy);
  }
}

}  // namespace judge::authoring::verifying
