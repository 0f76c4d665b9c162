#include <memory>

#include "cli/session.hpp"
#include "engine/judge.hpp"
#include "engine/sources.hpp"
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

/// Here the user chose the file, so a language that we do not know is wrong usage, not CE.
void require_known_language(const Submission& submission, const fs::path& path,
                            const Course& course) {
  if (!prepare_sources(submission, course.languages, "").has_unknown_extension) return;
  const std::string extension = path.extension();
  throw Error({display_path(path)},
              fs::is_directory(path)
                  ? "no file in this folder has the extension of a known language"
              : extension.empty() ? "this file has no extension to tell its language by"
                                  : "no known language has the extension " + extension,
              known_extensions_remedy(course.languages));
}

ExitStatus run(Session& session, const RunArguments& arguments) {
  const CourseProblem entry = find_problem(session.course(), arguments.problem);
  const Submission submission = read_submission(arguments.submission);
  require_known_language(submission, arguments.submission, session.course());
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
