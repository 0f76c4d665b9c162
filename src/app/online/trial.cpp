#include "app/online/trial.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/build/build_submission.hpp"
#include "engine/diagnose/diagnose.hpp"
#include "engine/run/run_case.hpp"
#include "engine/run/run_scope.hpp"
#include "engine/unit/own_test.hpp"
#include "engine/unit/run_unit_case.hpp"

namespace judge::app {
namespace {

constexpr size_t most_trial_cases = 50;
constexpr std::chrono::seconds time_for_trial_cases(10);
constexpr ExcerptSize shown_of_a_run{.lines = 200, .line_bytes = 300};
constexpr ExcerptSize shown_of_a_case{.lines = 20, .line_bytes = 200};

TrialRun run_once(Engine& engine, const Problem& problem, const Program& program,
                  const engine::Case& test, ExcerptSize shown) {
  try {
    const engine::CaseRun run = engine::run_case(engine, problem, program, test);
    TrialRun seen{.verdict = run.verdict,
                  .message = run.message.empty() ? run.slip : run.message,
                  .assertion = run.assertion,
                  .output = excerpt(run.output, 0, shown),
                  .errors = excerpt(run.errors, run.errors.size(), shown),
                  .time = run.measurement.cpu};
    if (run.verdict == Verdict::ac && run.check && !run.check->accepted) {
      seen.verdict = Verdict::wa;
      seen.message = run.check->message;
    }
    return seen;
  } catch (const engine::Postponed&) {
    return {.verdict = Verdict::tle, .message = "it did not end within the time limit"};
  }
}

TrialResult run_on_input(Engine& engine, Problem problem, const Program& program,
                         const std::string& input) {
  // The student has typed what the interactor or an earlier pass would have given the program.
  problem.interactor.reset();
  problem.checker.reset();
  // A secret test's arguments and files are secret too.
  const bool has_open_test = !engine::is_secret_test(problem, problem.tests.front());
  const Test settings = has_open_test ? problem.tests.front() : Test{};
  return {.verdict = Verdict::ac,
          .runs = {run_once(engine, problem, program, {settings, input, ""}, shown_of_a_run)}};
}

/// The cases that the student has added come first, in case there is no time for all.
std::vector<package::UnitCase> new_cases_first(std::vector<package::UnitCase> cases,
                                               const Problem& given) {
  std::stable_partition(cases.begin(), cases.end(), [&](const package::UnitCase& each) {
    return std::ranges::none_of(given.tests, [&](const Test& test) {
      return test.is_sample() && test.args.back() == each.id;
    });
  });
  return cases;
}

TrialResult run_own_cases(Engine& engine, const Problem& given, const Problem& own,
                          const Program& program) {
  const package::UnitSide& side = own.unit_tests->sample;
  engine::AdapterRun listing;
  try {
    listing =
        engine::list_unit_cases(engine, program, side, engine::limits_for(own, program.language()));
  } catch (const engine::Postponed&) {
    return {Verdict::tle, "the test file did not load within the time limit"};
  }
  if (!listing.has_passed()) {
    const std::string failures = engine::describe_failures(listing.report.failures, side);
    return {
        listing.verdict == Verdict::ac ? Verdict::rte : listing.verdict,
        "The test file could not be loaded.\n" + (failures.empty() ? listing.message : failures)};
  }
  TrialResult result{.verdict = Verdict::ac, .is_of_cases = true};
  const auto end = std::chrono::steady_clock::now() + time_for_trial_cases;
  for (const package::UnitCase& each : new_cases_first(listing.report.cases, given)) {
    if (result.runs.size() == most_trial_cases || std::chrono::steady_clock::now() > end) break;
    const Test test = package::test_of(side, each);
    result.runs.push_back(run_once(engine, own, program, {test, "", ""}, shown_of_a_case));
    result.runs.back().name = printable_line(each.name, 200);
  }
  result.cases_left_out = listing.report.cases.size() - result.runs.size();
  return result;
}

}  // namespace

std::string input_for_trial(const Problem& problem, const std::string& typed) {
  if (!problem.unit_tests || !trim(typed).empty()) return typed;
  return engine::test_to_start_from(*problem.unit_tests).content;
}

TrialResult run_trial(Engine& engine, const ServedProblem& served, const Trial& trial) {
  if (!served.fault.empty()) throw Error(served.fault);
  const Problem& given = served.problem;
  const std::string input = input_for_trial(given, trial.input);
  const Problem own =
      given.unit_tests ? engine::with_own_test(given, engine.builder.languages(), input) : given;
  const engine::BuiltSubmission build = engine::build_submission(engine, own, trial.program);
  if (!build.program) return {Verdict::ce, build.failure, build.log};
  std::string misfit;
  if (given.unit_tests) {
    // Handing in code that does not compile would cost an attempt.
    const engine::BuiltSubmission whole = engine::build_submission(engine, given, trial.program);
    if (!whole.program) misfit = whole.log.empty() ? whole.failure : whole.log;
  }
  // A run that times out is not timed again alone, since no mark depends on it. The builds stay
  // outside this scope, so that a compiler that was held up still gets its second try.
  engine::RunScope scope;
  scope.should_postpone = [] { return true; };
  TrialResult result = given.unit_tests ? run_own_cases(engine, given, own, *build.program)
                                        : run_on_input(engine, own, *build.program, input);
  result.compile_log = build.log;
  result.misfit = std::move(misfit);
  return result;
}

}  // namespace judge::app
