#include "app/authoring.hpp"
#include "base/strings.hpp"
#include "engine/judge.hpp"

namespace judge::app {
namespace {

authoring::MutationResult try_mutants(Engine& engine, const Problem& problem,
                                      const Problem& as_written, const MutateRequest& request,
                                      const OnStep& on_step) {
  StepByStep steps(on_step);
  authoring::MutationOptions options;
  options.seed = request.seed.value_or(options.seed);
  options.most_mutants = request.mutants.value_or(options.most_mutants);
  options.on_progress = [&](authoring::MutationStage stage, size_t done, size_t total) {
    const bool is_testing = stage == authoring::MutationStage::testing;
    steps.update(is_testing ? "Testing mutants" : "Looking for witnesses", done, total);
  };
  return authoring::mutate(engine, problem, as_written, options);
}

}  // namespace

MutateOutcome mutate(Workspace& workspace, const MutateRequest& request, const OnStep& on_step) {
  const CourseProblem entry = workspace.find_problem(request.problem);
  Problem as_written = workspace.open_problem_as_written(entry, on_step);
  if (request.fix) authoring::require_takes_new_tests(as_written);
  const Problem problem = workspace.open_problem(entry, on_step);
  as_written.limits = problem.limits;
  authoring::MutationResult result =
      try_mutants(workspace.engine(), problem, as_written, request, on_step);
  if (request.fix && result.open_holes() > 0) {
    // What was found is returned whether or not it can be saved.
    try {
      authoring::add_witnesses(workspace.engine(), as_written, result,
                               on_step("Generating " + problem.id));
      const Problem mended = workspace.open_problem(entry, on_step);
      authoring::confirm_mended(workspace.engine(), mended, result);
      // Such as that the lock is out of date.
      std::erase_if(result.notes, [&](const std::string& note) {
        return contains(problem.warnings, note) && !contains(mended.warnings, note);
      });
    } catch (const std::exception& failure) {
      result.errors.push_back("while adding tests: " + engine::judge_error_line(failure));
    }
  }
  return {std::move(result), authoring::takes_new_tests(as_written)};
}

}  // namespace judge::app
