#include "app/authoring.hpp"
#include "package/load.hpp"

namespace judge::app {

authoring::Generation generate(Workspace& workspace, const CourseProblem& entry,
                               const GenerateRequest& request, const OnStep& on_step) {
  const Problem problem =
      package::load_problem(entry, workspace.course(), package::SecretTests::leave_out);
  if (problem.recipe.empty()) {
    if (!request.needs_recipe) return {.problem = problem.id, .has_recipe = false};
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

}  // namespace judge::app
