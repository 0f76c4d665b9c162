#include <memory>

#include "cli/session.hpp"
#include "engine/judge.hpp"
#include "report/json.hpp"
#include "report/progress.hpp"
#include "report/terminal.hpp"

namespace judge::cli {
namespace {

struct RunArguments {
  std::string problem;
  std::string submission;
  bool fail_fast = false;
};

ExitStatus run(Session& session, const RunArguments& arguments) {
  const CourseProblem entry = find_problem(session.course(), arguments.problem);
  const Submission submission = session.open_submission(arguments.submission);
  const Problem problem = session.open_problem(entry);

  RunResult result;
  {
    Progress progress("Judging", problem.tests.size());
    result =
        judge_submission(session.engine(), problem, entry, submission,
                         {.skip = arguments.fail_fast ? Skip::after_first_failure : Skip::nothing,
                          .on_progress = [&](size_t tests) { progress.advance(tests); }});
  }
  print(session.wants_json() ? run_json(result) : render_run(result, session.style()));
  if (result.verdict != Verdict::je) {
    return result.verdict == Verdict::ac ? ExitStatus::all_is_well : ExitStatus::rejected;
  }
  if (session.wants_json()) complain(result.message);
  return ExitStatus::error;
}

}  // namespace

Command run_command() {
  const auto given = std::make_shared<RunArguments>();
  return {.name = "run",
          .summary = "Judge one submission on one problem",
          .example = "judge run varlen solutions/varlen/accepted/reference.cpp",
          .arguments = {{.name = "PROBLEM",
                         .target = &given->problem,
                         .help = "An id from judge.yaml, or the path of a package",
                         .required = true},
                        {.name = "SUBMISSION",
                         .target = &given->submission,
                         .help = "A source file, a folder of sources or a compiled program",
                         .required = true},
                        {"--fail-fast", &given->fail_fast, "Stop at the first test that fails"}},
          .run = [given](Session& session) { return run(session, *given); }};
}

}  // namespace judge::cli
