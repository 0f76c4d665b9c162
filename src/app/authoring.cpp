#include "app/authoring.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "authoring/draft/save.hpp"
#include "authoring/stress/save.hpp"
#include "authoring/stress/stress.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/judge.hpp"
#include "engine/time_limit.hpp"
#include "export/statement/images.hpp"
#include "package/load.hpp"

namespace judge::app {
namespace {

/// Reports the progress of work that gives the name of its step with each count. Any thread may
/// call it.
class StepByStep {
 public:
  explicit StepByStep(const OnStep& on_step) : on_step_(on_step) {}

  void update(const std::string& step, std::size_t done, std::size_t total) {
    const std::lock_guard lock(mutex_);
    if (step != step_) {
      step_ = step;
      on_progress_ = on_step_(step);
    }
    on_progress_(done, total);
  }

 private:
  const OnStep& on_step_;
  std::mutex mutex_;
  std::string step_;
  engine::OnProgress on_progress_;
};

/// Gives a problem as written the limit that judging it would use.
void settle_time_limit(Workspace& workspace, const CourseProblem& entry, Problem& as_written,
                       const OnStep& on_step) {
  if (as_written.recipe.empty()) return engine::infer_time_limit(workspace.engine(), as_written);
  if (!as_written.awaits_time_limit || as_written.reference() == nullptr) return;
  try {
    // The limit rests on the recipe's tests.
    const Problem timed = workspace.open_problem(entry, on_step);
    if (timed.awaits_time_limit) return;
    as_written.limits = timed.limits;
    // Without the measured time, so that a search gives the same result each time.
    as_written.warnings.push_back(
        fmt::format("{} states no time limit, so it is {}, as inferred from its solutions",
                    timed.id, to_string(timed.limits.time)));
  } catch (const Error& failure) {
    // Nothing can be judged then, but the search may still show what is wrong with the reference.
    as_written.warnings.push_back(fmt::format(
        "{} states no time limit, and none could be inferred, so it is {} here: {}", as_written.id,
        to_string(as_written.limits.time), engine::judge_error_line(failure)));
  }
}

/// The problem with this program as its reference.
Problem answered_by(const std::string& program, Problem problem, const Workspace& workspace) {
  const auto name_of = [](const package::FiledSolution& each) { return each.source.name; };
  const std::vector<std::string> names = transformed(problem.solutions, name_of);
  package::FiledSolution other{
      {.name = program, .path = workspace.locate(program), .is_solution = true}};
  if (!path_exists(other.source.path)) {
    const auto is_meant = [&](const std::string& name) {
      return ("/submissions/" + name).ends_with("/" + program);
    };
    const auto matches = std::ranges::count_if(names, is_meant);
    if (matches != 1) {
      throw Error({printable_line(program)},
                  matches == 0 ? "there is no such file, and no solution of this name"
                               : "several solutions have this name",
                  suggest(program, names));
    }
    other = *std::ranges::find_if(problem.solutions, is_meant, name_of);
  }
  other.is_model = true;
  problem.solutions.insert(problem.solutions.begin(), std::move(other));
  return problem;
}

authoring::StressResult search_for_failure(Engine& engine, const Problem& problem,
                                           const Submission& submission,
                                           const StressRequest& request, const OnStep& on_step) {
  StepByStep steps(on_step);
  authoring::StressOptions options{.runs = request.runs, .is_exhaustive = request.exhaustive};
  options.seed = request.seed.value_or(options.seed);
  options.diagnoses = !request.no_diagnosis;
  options.on_progress = [&](authoring::StressStage stage, size_t done, size_t total) {
    steps.update(stage == authoring::StressStage::searching ? "Trying inputs" : "Shrinking", done,
                 total);
  };
  return authoring::StressTester(engine, problem, authoring::StressTester::Needs::own_tests,
                                 request.bounds)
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
    append(result.notes, authoring::update_stale_lock(engine, problem));
    return;
  }
  const std::string name = (submission / "").lexically_normal().parent_path().filename();
  const authoring::NewCase test{example.input,
                                fmt::format("{} for {}", to_string(result.verdict), name)};
  report.saved =
      authoring::save_cases(engine, problem, {test}, on_step("Generating " + problem.id)).front();
  append(result.notes, report.saved->notes);
}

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

authoring::Generation generate(Workspace& workspace, const CourseProblem& entry,
                               const GenerateRequest& request, const OnStep& on_step) {
  const Problem problem =
      package::load_problem(entry, workspace.course(),
                            request.needs_recipe ? package::SecretTests::unless_generated
                                                 : package::SecretTests::leave_out);
  if (problem.recipe.empty()) {
    if (!request.needs_recipe) return {.problem = problem.id, .has_recipe = false};
    if (const std::optional<Error> fault = package::ungenerated_data(problem)) throw Error(*fault);
    throw Error({display_path(problem.folder)}, "this problem has no recipe",
                "Write generators/tests.yaml, starting with 'cases: [edges: all, random: 20]'.");
  }
  if (problem.unpacked) {
    throw Error({display_path(problem.folder)}, "tests cannot be written into an archive",
                "Unpack it and give the folder.");
  }
  Engine& engine = workspace.engine();
  if (request.check) {
    return authoring::check_tests(engine, problem, on_step("Checking " + problem.id));
  }
  authoring::Generation result =
      authoring::generate_tests(engine, problem, on_step("Generating " + problem.id));
  // What would stop judging should be heard of now.
  for (std::string& warning : package::load_problem(entry, workspace.course()).warnings) {
    result.notes.push_back(std::move(warning));
  }
  return result;
}

authoring::Verification verify(Workspace& workspace, const CourseProblem& entry,
                               const OnStep& on_step, const authoring::PartToVerify& part) {
  const auto load = [&] {
    return package::load_problem(entry, workspace.course(), package::SecretTests::unless_generated);
  };
  return authoring::verify(workspace.engine(),
                           {.entry = entry,
                            .load = load,
                            .open = [&] { return workspace.open_problem(entry, on_step); },
                            .review_statements = exporting::missing_images,
                            .on_progress = on_step("Verifying " + entry.id),
                            .part = part});
}

authoring::SchemaDraft draft_schema(Workspace& workspace, const SchemaRequest& request,
                                    const OnStep& on_step) {
  const CourseProblem entry = workspace.find_problem(request.problem);
  Problem problem = workspace.open_problem_as_written(entry, on_step);
  // A refusal should come before the work.
  if (request.write) authoring::place_for_schema(problem);
  const bool recipe_waits = authoring::waits_for_schema(problem);
  if (!problem.recipe.empty()) {
    problem = recipe_waits ? package::load_problem(entry, workspace.course())
                           : workspace.open_untimed_problem(entry, on_step);
  }
  authoring::SchemaDraft draft =
      authoring::draft_schema(workspace.engine(), problem, recipe_waits, on_step("Trying drafts"));
  append(draft.notes, problem.warnings);
  if (request.write)
    authoring::save_draft(workspace.engine(), problem, draft, on_step("Checking " + problem.id));
  return draft;
}

report::StressReport stress(Workspace& workspace, const StressRequest& request,
                            const OnStep& on_step) {
  const CourseProblem entry = workspace.find_problem_for(request.problem, request.submission);
  const Submission submission = workspace.open_submission(request.submission, entry);
  if (request.save) authoring::finish_adding_tests(entry.path);
  Problem problem = workspace.open_problem_as_written(entry, on_step);
  Engine& engine = workspace.engine();
  settle_time_limit(workspace, entry, problem, on_step);
  if (problem.ignores_prompts && !problem.recipe.empty()) {
    problem.all_tests = workspace.open_problem(entry, on_step).tests;
  }
  std::optional<Problem> against;
  if (!request.against.empty()) against = answered_by(request.against, problem, workspace);
  report::StressReport report{
      search_for_failure(engine, against ? *against : problem, submission, request, on_step)};
  if (against && report.result.reference_verdict == Verdict::tle)
    report.result.notes.emplace_back(
        "To keep the inputs small enough for it, give --bounds, as in --bounds n=1..8.");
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

MutateOutcome mutate(Workspace& workspace, const MutateRequest& request, const OnStep& on_step) {
  const CourseProblem entry = workspace.find_problem(request.problem);
  if (request.fix) authoring::finish_adding_tests(entry.path);
  Problem as_written = workspace.open_problem_as_written(entry, on_step);
  if (request.fix) authoring::require_takes_new_tests(as_written);
  Problem problem = workspace.open_problem(entry, on_step);
  // Only after opening it, which refuses a reference that contradicts the lock.
  if (request.fix && authoring::has_stale_lock(as_written)) {
    const std::vector<std::string> notes =
        authoring::update_stale_lock(workspace.engine(), as_written);
    problem = workspace.open_problem(entry, on_step);
    append(problem.warnings, notes);
  }
  as_written.limits = problem.limits;
  as_written.all_tests = problem.tests;
  authoring::MutationResult result =
      try_mutants(workspace.engine(), problem, as_written, request, on_step);
  if (request.fix && result.open_holes() > 0) {
    // What was found is returned whether or not it can be saved.
    try {
      authoring::add_witnesses(workspace.engine(), as_written, result,
                               on_step("Generating " + problem.id));
      const Problem mended = workspace.open_problem(entry, on_step);
      authoring::confirm_mended(workspace.engine(), mended, result);
      // Such as a time limit that was inferred from the old tests.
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
