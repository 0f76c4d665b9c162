#include "app/online/trial.hpp"

#include "base/display.hpp"
#include "engine/build/build_submission.hpp"
#include "engine/diagnose/diagnose.hpp"
#include "engine/run/run_case.hpp"
#include "engine/run/run_scope.hpp"

namespace judge::app {

TrialResult run_trial(Engine& engine, const ServedProblem& served, const Trial& trial) {
  if (!served.fault.empty()) throw Error(served.fault);
  const Problem& problem = served.problem;
  const engine::BuiltSubmission build = engine::build_submission(engine, problem, trial.program);
  if (!build.program) return {Verdict::ce, build.failure, build.log};
  if (!served.takes_input()) return {Verdict::ac, "", build.log};
  // A secret test's arguments and files are secret too.
  const bool has_open_test = !engine::is_secret_test(problem, problem.tests.front());
  const Test settings = has_open_test ? problem.tests.front() : Test{};
  // A run that times out is not timed again alone, since no mark depends on it.
  engine::RunScope scope;
  scope.should_postpone = [] { return true; };
  try {
    constexpr ExcerptSize shown{.lines = 200, .line_bytes = 300};
    const engine::CaseRun run =
        engine::run_case(engine, problem, *build.program, {settings, trial.input, ""});
    return {.verdict = run.verdict,
            .message = run.message.empty() ? run.slip : run.message,
            .compile_log = build.log,
            .has_run = true,
            .output = excerpt(run.output, 0, shown),
            .errors = excerpt(run.errors, run.errors.size(), shown),
            .time = run.measurement.cpu};
  } catch (const engine::Postponed&) {
    return {Verdict::tle, "it did not end within the time limit", build.log};
  }
}

}  // namespace judge::app
