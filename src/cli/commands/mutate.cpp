#include "authoring/mutate/mutate.hpp"

#include <cerrno>
#include <memory>

#include "authoring/stress/save.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "cli/session.hpp"
#include "engine/judge.hpp"
#include "report/text/authoring/mutation.hpp"
#include "report/text/progress.hpp"

namespace judge::cli {
namespace {

struct MutateArguments {
  std::string problem;
  bool fix = false;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> mutants;
};

authoring::MutationResult mutate_with_progress(Session& session, const Problem& problem,
                                               const Problem& as_written,
                                               const MutateArguments& arguments) {
  std::optional<report::Progress> progress(std::in_place, "Testing mutants", 0);
  authoring::MutationOptions options{
      .on_progress = [&](authoring::MutationStage stage, size_t done, size_t total) {
        if (stage == authoring::MutationStage::searching && done == 0)
          progress.emplace("Looking for witnesses", total);
        progress->update(done, total);
      }};
  options.seed = arguments.seed.value_or(options.seed);
  options.most_mutants = arguments.mutants.value_or(options.most_mutants);
  return authoring::mutate(session.engine(), problem, as_written, options);
}

ExitStatus run_mutate(Session& session, const MutateArguments& arguments) {
  if (arguments.mutants == 0U)
    throw Error("--mutants must be at least 1", "Leave it out for the default.");
  const CourseProblem entry = course::find_problem(session.course(), arguments.problem);
  Problem as_written = session.open_problem_as_written(entry);
  if (arguments.fix) authoring::require_takes_new_tests(as_written);
  const Problem problem = session.open_problem(entry);
  as_written.limits = problem.limits;
  authoring::MutationResult result = mutate_with_progress(session, problem, as_written, arguments);

  if (arguments.fix && result.open_holes() > 0) {
    // What was found is shown whether or not it can be saved.
    try {
      report::Progress progress("Generating " + as_written.id, 0);
      authoring::add_witnesses(session.engine(), as_written, result, progress.updater());
      const Problem mended = session.open_problem(entry);
      authoring::confirm_mended(session.engine(), mended, result);
      // Such as that the lock is out of date.
      std::erase_if(result.notes, [&](const std::string& note) {
        return contains(problem.warnings, note) && !contains(mended.warnings, note);
      });
    } catch (const std::exception& failure) {
      result.errors.push_back("while adding tests: " + engine::judge_error_line(failure));
    }
  }
  std::string fix_command;
  if (authoring::takes_new_tests(as_written) && !arguments.fix) {
    fix_command = shell_quote(program_invocation_name) + " mutate " +
                  shell_quote(arguments.problem) + " --fix";
  }
  print(session.wants_json()
            ? report::mutation_json(result)
            : report::render_mutation(result, printable_line(fix_command), session.style()));
  if (!result.errors.empty()) return ExitStatus::error;
  return result.open_holes() > 0 ? ExitStatus::rejected : ExitStatus::all_is_well;
}

}  // namespace

Command mutate_command() {
  const auto given = std::make_shared<MutateArguments>();
  return {
      .name = "mutate",
      .summary = "Find mistakes in the reference that the tests would let through",
      .example = "judge mutate varlen --fix",
      .arguments = {{.name = "PROBLEM",
                     .target = &given->problem,
                     .help = "An id from judge.yaml, or the path of a package",
                     .required = true},
                    {"--fix", &given->fix, "Add tests that catch them to the recipe, and generate"},
                    {"--seed", &given->seed, "Decides the random inputs (default: 1)", "S"},
                    {"--mutants", &given->mutants, "The most mistakes to try (default: 300)", "N"}},
      .run = [given](Session& session) { return run_mutate(session, *given); }};
}

}  // namespace judge::cli
