#include <fmt/core.h>

#include <memory>

#include "base/display.hpp"
#include "cli/session.hpp"
#include "cli/slips.hpp"
#include "engine/judge.hpp"
#include "engine/run/run_case.hpp"
#include "report/json/json.hpp"
#include "report/text/progress.hpp"
#include "report/text/terminal.hpp"

namespace judge::cli {
namespace {

struct RunArguments {
  std::string problem;
  std::string submission;
  bool fail_fast = false;
  std::string transcripts;
};

/// Writes one file for each test, in the form that ICPC packages use for sample interactions.
engine::TranscriptSink transcript_writer(const Problem& problem, const fs::path& folder) {
  if (folder.empty()) return {};
  if (!engine::is_conversation(problem)) {
    throw Error(fmt::format("{} is neither interactive nor multi-pass, so it has no transcripts",
                            printable_line(problem.id)),
                "Leave out --transcripts.");
  }
  return [folder](const Test& test, const std::string& transcript) {
    write_file(folder / (test.name + ".interaction"), transcript);
  };
}

ExitStatus run(Session& session, const RunArguments& arguments) {
  const CourseProblem entry =
      find_problem_for(session.course(), arguments.problem, arguments.submission);
  const Submission submission = session.open_submission(arguments.submission);
  const Problem problem = session.open_problem(entry);

  SubmissionResult result;
  {
    report::Progress progress("Judging", problem.tests.size());
    result = engine::judge_submission(
        session.engine(), problem, entry, submission,
        {.skip = arguments.fail_fast ? engine::Skip::after_first_failure : engine::Skip::nothing,
         .on_progress = [&](size_t tests) { progress.advance(tests); },
         .on_transcript = transcript_writer(problem, arguments.transcripts)});
  }
  print(session.wants_json() ? report::run_json(result)
                             : report::render_run(result, session.style()));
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
                        {"--fail-fast", &given->fail_fast, "Stop at the first test that fails"},
                        {"--transcripts", &given->transcripts,
                         "Write what an interactive program said on each test into this folder",
                         "DIR"}},
          .run = [given](Session& session) { return run(session, *given); }};
}

}  // namespace judge::cli
