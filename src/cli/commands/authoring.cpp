// The commands that make and check a problem's tests: gen, verify and mutate.

#include <cerrno>
#include <memory>

#include "app/authoring.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "cli/session.hpp"
#include "report/json/json.hpp"
#include "report/text/authoring/authoring.hpp"

namespace judge::cli {
namespace {

std::vector<CourseProblem> problems_named(const app::Workspace& workspace,
                                          const std::vector<std::string>& names,
                                          const std::string& command) {
  std::vector<CourseProblem> entries = workspace.problems_at_hand(names);
  if (!entries.empty()) return entries;
  throw Error("no problem was named, and no judge.yaml lists any",
              "Give the path of a package: judge " + command + " PROBLEM");
}

struct GenArguments {
  std::vector<std::string> problems;
  bool check = false;
};

ExitStatus generate(Session& session, const GenArguments& arguments) {
  app::Workspace& workspace = session.open_workspace();
  const app::GenerateRequest request{.check = arguments.check,
                                     .needs_recipe = !arguments.problems.empty()};
  std::vector<authoring::Generation> results;
  ExitStatus status = ExitStatus::all_is_well;
  for (const CourseProblem& entry : problems_named(workspace, arguments.problems, "gen")) {
    const authoring::Generation& result =
        results.emplace_back(app::generate(workspace, entry, request, show_progress));
    if (!result.differences.empty()) status = ExitStatus::rejected;
    if (!session.wants_json())
      print(report::render_generation(result, arguments.check, session.style()));
  }
  if (session.wants_json()) print(report::generation_json(results));
  return status;
}

ExitStatus run_verify(Session& session, const std::vector<std::string>& names) {
  app::Workspace& workspace = session.open_workspace();
  const std::vector<CourseProblem> entries = problems_named(workspace, names, "verify");
  std::vector<authoring::Verification> all;
  ExitStatus status = ExitStatus::all_is_well;
  for (const CourseProblem& entry : entries) {
    const authoring::Verification& found =
        all.emplace_back(app::verify(workspace, entry, show_progress));
    if (!found.errors.empty()) status = ExitStatus::rejected;
    if (session.wants_json()) continue;
    print(report::render_verification(found, session.style()) + (entries.size() > 1 ? "\n" : ""));
  }
  if (session.wants_json()) {
    print(report::verification_json(all));
  } else if (all.size() > 1) {
    print(report::render_verification_total(all, session.style()));
  }
  return status;
}

ExitStatus run_mutate(Session& session, const app::MutateRequest& request) {
  if (request.mutants == 0U)
    throw Error("--mutants must be at least 1", "Leave it out for the default.");
  const auto [result, can_be_fixed] = app::mutate(session.open_workspace(), request, show_progress);
  std::string fix_command;
  if (can_be_fixed && !request.fix) {
    fix_command =
        shell_quote(program_invocation_name) + " mutate " + shell_quote(request.problem) + " --fix";
  }
  print(session.wants_json()
            ? report::mutation_json(result)
            : report::render_mutation(result, printable_line(fix_command), session.style()));
  if (!result.errors.empty()) return ExitStatus::error;
  return result.open_holes() > 0 ? ExitStatus::rejected : ExitStatus::all_is_well;
}

}  // namespace

Command gen_command() {
  const auto given = std::make_shared<GenArguments>();
  return {
      .name = "gen",
      .summary = "Generate test data from each problem's recipe",
      .example = "judge gen varlen",
      .arguments = {{"PROBLEM", &given->problems,
                     "Ids from judge.yaml, or paths of packages (default: all of the course)"},
                    {"--check", &given->check,
                     "Compare the data and a fresh generation with tests.lock; change nothing"}},
      .run = [given](Session& session) { return generate(session, *given); }};
}

Command verify_command() {
  const auto names = std::make_shared<std::vector<std::string>>();
  return {.name = "verify",
          .summary = "Check a problem's metadata, tests, checker, solutions and time limit",
          .example = "judge verify varlen",
          .arguments = {{"PROBLEM", names.get(),
                         "Ids from judge.yaml, or paths of packages (default: all of the course)"}},
          .run = [names](Session& session) { return run_verify(session, *names); }};
}

Command mutate_command() {
  const auto given = std::make_shared<app::MutateRequest>();
  return {
      .name = "mutate",
      .summary = "Find mistakes in the reference that the tests would let through",
      .example = "judge mutate varlen --fix",
      .arguments = {problem_argument(&given->problem),
                    {"--fix", &given->fix, "Add tests that catch them to the recipe, and generate"},
                    {"--seed", &given->seed, "Decides the random inputs (default: 1)", "S"},
                    {"--mutants", &given->mutants, "The most mistakes to try (default: 300)", "N"}},
      .run = [given](Session& session) { return run_mutate(session, *given); }};
}

}  // namespace judge::cli
