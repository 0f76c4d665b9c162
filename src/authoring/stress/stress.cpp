#include "authoring/stress/stress.hpp"

#include <fmt/core.h>

#include "authoring/generate/sources.hpp"
#include "authoring/stress/search.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/diagnose/diagnose.hpp"
#include "engine/judge.hpp"
#include "engine/notes.hpp"
#include "engine/run/execute.hpp"

namespace judge::authoring {

void stress_contender(StressPackage& package, const Contender& program,
                      const StressOptions& options, StressResult& result) {
  StressSearch run{package, program, options, result};
  const std::optional<StressFailure> failure = find_failure(run);
  if (!failure) {
    result.verdict = Verdict::ac;
    if (options.is_exhaustive && !package.written_tests().empty() && package.bounds().empty()) {
      // The written tests are run too, since agreeing with the reference proves nothing if a
      // hand-written answer contradicts it.
      StressResult on_tests = result;
      on_tests.is_exhaustive = false;
      on_tests.runs = 0;
      stress_contender(package, program,
                       {.seed = options.seed, .runs = package.written_tests().size()}, on_tests);
      if (on_tests.verdict != Verdict::ac) result = std::move(on_tests);
    }
    if (package.schema()) return;
    result.notes.emplace_back(
        std::string("The inputs came from the ") +
        (package.problem().is_icpc() ? "recipe" : "tests and their generators") +
        ". Edge cases and shrinking need " + package.need_for_shrinking());
    return;
  }
  Trial trial = shrink_failure(run, *failure);
  result.verdict = trial.verdict;
  result.reference_verdict = trial.reference_verdict;
  result.message = trial.example.message;
  result.counterexample = std::move(trial.example);
}

namespace {

void stress_program(StressPackage& package, const Program& program, const StressOptions& options,
                    StressResult& result) {
  result.language = program.language().id;
  const Contender contender{std::bind_front(try_input, std::ref(package.engine()),
                                            std::cref(package.problem()), std::cref(program)),
                            engine::limits_for(package.problem(), program.language()).time};
  stress_contender(package, contender, options, result);
}

}  // namespace

StressTester::StressTester(Engine& engine, const Problem& problem, Needs needs,
                           const std::vector<std::string>& bounds)
    : package_(std::make_unique<StressPackage>(engine, problem, bounds)) {
  if (needs == Needs::new_inputs) package_->require_new_inputs();
}

StressTester::~StressTester() = default;

StressResult StressTester::conduct(const StressOptions& options,
                                   const std::function<void(StressResult&)>& work) {
  // If the inputs cannot all be listed, this throws before anything is compiled.
  if (options.is_exhaustive) package_->all_inputs();
  const Problem& problem = package_->problem();
  StressResult result{.problem = problem.id,
                      .reference = problem.reference() != nullptr ? problem.reference()->source.name
                                                                  : "the answers",
                      .notes = problem.warnings,
                      .seed = options.seed,
                      .is_exhaustive = options.is_exhaustive};
  if (!package_->bounds().empty()) {
    result.notes.push_back(fmt::format("Only inputs with {} were tried.",
                                       printable_line(join(package_->bounds(), " and "))));
  }
  try {
    result.sandbox = to_string(package_->engine().runner.level());
    work(result);
  } catch (const std::exception& failure) {
    result.verdict = Verdict::je;
    result.message = engine::judge_error_line(failure);
  }
  return result;
}

StressResult StressTester::test(const Program& program, const StressOptions& options) {
  return conduct(options, [&](StressResult& result) {
    build_package(package_->engine(), package_->problem());
    stress_program(*package_, program, options, result);
  });
}

void StressTester::diagnose(const engine::BuiltSubmission& build, StressResult& result) {
  if (!result.counterexample || result.verdict == Verdict::je) return;
  const Counterexample& example = *result.counterexample;
  engine::FailedRun run{.test = example.settings,
                        .input = example.input,
                        .answer = example.expected,
                        .verdict = result.verdict,
                        .cause = example.cause,
                        .time = example.time,
                        .has_error_output = !example.evidence.error_output.empty()};
  run.test.name.clear();
  result.diagnosis = engine::diagnose(package_->engine(), package_->problem(), build.sources,
                                      *build.program, {run});
}

StressResult StressTester::test(const Submission& submission, const StressOptions& options) {
  StressResult outcome = conduct(options, [&](StressResult& result) {
    const Problem& problem = package_->problem();
    Engine& engine = package_->engine();
    const engine::BuiltSubmission build = build_submission(
        engine, problem, submission,
        {.on_language = [&](const Language& language) { result.language = language.id; },
         .meanwhile = [&] { build_package(engine, problem); }});
    result.compile_log = build.log;
    append(result.notes, build.notes);
    if (build.program) {
      stress_program(*package_, *build.program, options, result);
      if (options.diagnoses) diagnose(build, result);
    } else {
      result.verdict = Verdict::ce;
      result.message = build.failure;
    }
    if (result.verdict == Verdict::ac) result.compile_log.clear();
    const SubmissionResult judged{
        .verdict = result.verdict, .files = problem.files, .compile_log = build.log};
    for (const std::string& hint : engine::hints_for(build.sources, judged))
      result.notes.push_back(hint);
  });
  if (outcome.verdict == Verdict::ac) package_->require_new_inputs("it passes the tests, and ");
  return outcome;
}

}  // namespace judge::authoring
