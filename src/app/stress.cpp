#include "authoring/stress/stress.hpp"

#include <fmt/core.h>

#include "app/authoring.hpp"
#include "app/slips.hpp"
#include "engine/time_limit.hpp"

namespace judge::app {
namespace {

authoring::StressResult search_for_failure(Engine& engine, const Problem& problem,
                                           const Submission& submission,
                                           const StressRequest& request, const OnStep& on_step) {
  StepByStep steps(on_step);
  authoring::StressOptions options{.runs = request.runs, .is_exhaustive = request.exhaustive};
  options.seed = request.seed.value_or(options.seed);
  options.on_progress = [&](authoring::StressStage stage, size_t done, size_t total) {
    steps.update(stage == authoring::StressStage::searching ? "Trying inputs" : "Shrinking", done,
                 total);
  };
  return authoring::StressTester(engine, problem, authoring::StressTester::Needs::own_tests)
      .test(submission, options);
}

void save_counterexample(Engine& engine, const Problem& problem, const fs::path& submission,
                         report::StressReport& report, const OnStep& on_step) {
  authoring::StressResult& result = report.result;
  const authoring::Counterexample& example = *result.counterexample;
  if (result.verdict == Verdict::je) {
    result.notes.emplace_back("Nothing was saved: the package gives no answer to this input.");
    return;
  }
  // Shrinking that the clock ends goes a little further each time, and would add a case each time.
  const bool is_settled =
      example.shrinking != authoring::Counterexample::Shrinking::out_of_budget &&
      result.verdict != Verdict::tle && !example.is_flaky;
  if (example.is_from_saved_case && !is_settled) {
    result.notes.push_back(
        fmt::format("Nothing was saved: it already fails {}.", in_words(example.origin)));
    return;
  }
  const std::string name = (submission / "").lexically_normal().parent_path().filename();
  const authoring::NewCase test{example.input,
                                fmt::format("{} for {}", to_string(result.verdict), name)};
  report.saved =
      authoring::save_cases(engine, problem, {test}, on_step("Generating " + problem.id)).front();
  result.notes.insert(result.notes.end(), report.saved->notes.begin(), report.saved->notes.end());
}

}  // namespace

report::StressReport stress(Workspace& workspace, const StressRequest& request,
                            const OnStep& on_step) {
  const CourseProblem entry = find_problem_for(workspace, request.problem, request.submission);
  const Submission submission = workspace.open_submission(request.submission);
  Problem problem = workspace.open_problem_as_written(entry, on_step);
  Engine& engine = workspace.engine();
  if (problem.recipe.empty()) engine::infer_time_limit(engine, problem);
  report::StressReport report{search_for_failure(engine, problem, submission, request, on_step)};
  if (!request.save || !report.result.counterexample) return report;
  // What was found is returned whether or not it can be saved.
  try {
    save_counterexample(engine, problem, workspace.locate(request.submission), report, on_step);
  } catch (const Error& failure) {
    report.save_failure = failure;
  } catch (const std::exception& failure) {
    report.save_failure = Error(failure.what());
  }
  return report;
}

}  // namespace judge::app
