#include <memory>

#include "app/run.hpp"
#include "cli/session.hpp"
#include "report/json/json.hpp"
#include "report/text/terminal.hpp"

namespace judge::cli {
namespace {

ExitStatus run(Session& session, const app::RunRequest& request) {
  const SubmissionResult result =
      app::run(session.open_workspace_for(request.problem), request, show_progress);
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
  const auto given = std::make_shared<app::RunRequest>();
  return {.name = "run",
          .summary = "Judge one submission on one problem",
          .example = "judge run varlen solutions/varlen/accepted/reference.cpp",
          .arguments = {problem_argument(&given->problem),
                        submission_argument(&given->submission),
                        {"--fail-fast", &given->fail_fast, "Stop at the first test that fails"},
                        {"--in-full", &given->in_full,
                         "Run every test, whatever give_up_after in judge.yaml says"},
                        no_diagnosis_flag(&given->no_diagnosis),
                        {"--transcripts", &given->transcripts,
                         "Write what an interactive program said on each test into this folder",
                         "DIR"}},
          .run = [given](Session& session) { return run(session, *given); }};
}

}  // namespace judge::cli
