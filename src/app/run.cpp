#include "app/run.hpp"

#include <fmt/core.h>

#include <set>

#include "app/judging_progress.hpp"
#include "base/display.hpp"
#include "engine/judge.hpp"
#include "engine/run/run_case.hpp"

namespace judge::app {
namespace {

/// Writes one file for each test, in the form that ICPC packages use for sample interactions.
engine::TranscriptSink transcript_writer(const Problem& problem, const fs::path& folder) {
  if (folder.empty()) return {};
  if (!engine::is_conversation(problem)) {
    throw Error(fmt::format("{} is neither interactive nor multi-pass, so it has no transcripts",
                            printable_line(problem.id)),
                "Leave out --transcripts.");
  }
  std::set<fs::path> places;
  for (const Test& test : problem.tests) places.insert((folder / test.name).parent_path());
  for (const fs::path& place : places) remove_abandoned(place);
  return [folder](const Test& test, const std::string& transcript) {
    write_file(folder / (test.name + ".interaction"), transcript);
  };
}

}  // namespace

SubmissionResult run(Workspace& workspace, const RunRequest& request, const OnStep& on_step) {
  const CourseProblem entry = workspace.find_problem_for(request.problem, request.submission);
  const Submission submission = workspace.open_submission(request.submission, entry);
  const Problem problem = workspace.open_problem(entry, on_step);
  Engine& engine = workspace.engine();
  JudgingProgress progress(on_step("Judging"), {problem.tests.size()}, engine.runner.jobs());
  const engine::JudgeOptions options{
      .skip = request.fail_fast ? engine::Skip::after_first_failure : engine::Skip::nothing,
      .diagnoses = !request.no_diagnosis,
      .may_give_up = !request.in_full,
      .on_transcript = transcript_writer(problem, workspace.locate(request.transcripts))};
  return engine::judge_submission(engine, problem, entry, submission,
                                  progress.following(0, options));
}

}  // namespace judge::app
