#include <memory>

#include "authoring/generate/generate.hpp"
#include "cli/session.hpp"
#include "package/load.hpp"
#include "report/text/authoring/generation.hpp"
#include "report/text/progress.hpp"

namespace judge::cli {
namespace {

struct GenArguments {
  std::vector<std::string> problems;
  bool check = false;
};

authoring::Generation generate_problem(Session& session, const CourseProblem& entry,
                                       const GenArguments& arguments) {
  const Problem problem =
      package::load_problem(entry, session.course(), package::SecretTests::leave_out);
  if (problem.recipe.empty()) {
    if (arguments.problems.empty()) return {.problem = problem.id, .has_recipe = false};
    throw Error({display_path(problem.folder)}, "this problem has no recipe",
                "Write generators/tests.yaml, starting with 'cases: [edges: all, random: 20]'.");
  }
  if (problem.unpacked) {
    throw Error({display_path(problem.folder)}, "tests cannot be written into an archive",
                "Unpack it and give the folder.");
  }
  session.engine().runner.keep_private(problem.folder);
  report::Progress progress((arguments.check ? "Checking " : "Generating ") + problem.id, 0);
  const auto show = progress.updater();
  if (arguments.check) return authoring::check_tests(session.engine(), problem, show);
  authoring::Generation result = authoring::generate_tests(session.engine(), problem, show);
  // What would stop judging should be heard of now.
  for (std::string& warning : package::load_problem(entry, session.course()).warnings) {
    result.notes.push_back(std::move(warning));
  }
  return result;
}

ExitStatus generate(Session& session, const GenArguments& arguments) {
  std::vector<authoring::Generation> results;
  ExitStatus status = ExitStatus::all_is_well;
  for (const CourseProblem& entry : session.problems_named(arguments.problems, "gen")) {
    const authoring::Generation& result =
        results.emplace_back(generate_problem(session, entry, arguments));
    if (!result.differences.empty()) status = ExitStatus::rejected;
    if (!session.wants_json())
      print(report::render_generation(result, arguments.check, session.style()));
  }
  if (session.wants_json()) print(report::generation_json(results));
  return status;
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

}  // namespace judge::cli
