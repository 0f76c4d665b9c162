#include <memory>

#include "classroom/grade.hpp"
#include "cli/session.hpp"
#include "engine/score.hpp"
#include "report/export.hpp"
#include "report/gradescope.hpp"

namespace judge::cli {
namespace {

struct ExportArguments {
  std::vector<std::string> problems;
  bool gradescope = false;
  std::string assignment;
  std::string out;
};

ExitStatus export_autograder(Session& session, const ExportArguments& arguments) {
  const fs::path file = arguments.out.empty() ? "autograder.zip" : arguments.out;
  if (!file.has_filename() || fs::is_directory(file)) {
    throw Error({display_path(file)}, "this is a folder, but the autograder is one file",
                "Give --out a name such as autograder.zip.");
  }
  Autograder autograder{
      .entries = choose_problems(session.course(), arguments.assignment, arguments.problems),
      .is_unconfined = session.options().sandbox == "none"};
  for (CourseProblem& entry : autograder.entries) {
    autograder.problems.push_back(session.open_problem(entry));
    settle_points(autograder.problems.back(), entry);
    // The export lacks the solutions that a limit may have been inferred from.
    if (const Problem& problem = autograder.problems.back(); problem.is_icpc()) {
      entry.limits.time = problem.limits.time;
    }
  }
  write_file(file, autograder_zip(session.course(), autograder));
  print(session.wants_json() ? autograder_json(autograder, file)
                             : render_autograder(autograder, file));
  return ExitStatus::all_is_well;
}

}  // namespace

Command export_command() {
  const auto given = std::make_shared<ExportArguments>();
  return {.name = "export",
          .summary = "Pack problems for another judge",
          .example = "judge export --gradescope --out autograder.zip",
          .arguments = {{"PROBLEM", &given->problems,
                         "Ids from judge.yaml, or packages (default: the whole course)"},
                        {"--gradescope", &given->gradescope, "Make a Gradescope autograder"},
                        {"--assignment", &given->assignment,
                         "Take the problems of this assignment in judge.yaml", "NAME"},
                        {"--out", &given->out, "Where it goes (default: autograder.zip)", "FILE"}},
          .run = [given](Session& session) {
            if (!given->gradescope) throw Error("export needs a format", "Add --gradescope.");
            return export_autograder(session, *given);
          }};
}

}  // namespace judge::cli
