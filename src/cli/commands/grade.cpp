#include <algorithm>
#include <memory>

#include "cli/grade_shares.hpp"
#include "cli/grade_slurm.hpp"
#include "cli/slips.hpp"
#include "engine/time_limit.hpp"

namespace judge::cli {
namespace {

/// The options that spread a grading over machines.
struct SpreadArguments {
  std::string shard;
  std::optional<std::uint64_t> slurm;
  std::vector<std::string> sbatch;
};

ExitStatus grade(Session& session, const GradeArguments& arguments, const SpreadArguments& spread) {
  if (spread.slurm && !spread.shard.empty()) {
    throw Error("--shard and --slurm cannot be used together",
                "Leave out --shard: --slurm grades every share.");
  }
  if (!spread.slurm && !spread.sbatch.empty()) {
    throw Error("--sbatch needs --slurm", "Add --slurm N, or leave it out.");
  }
  std::optional<classroom::Shard> shard;
  if (!spread.shard.empty()) shard = parse_shard(spread.shard);
  if (spread.slurm && !arguments.intake.dry_run) {
    return grade_on_slurm(session, arguments, *spread.slurm, spread.sbatch);
  }

  if (arguments.problems.empty()) require_being_in_course(session.course(), arguments.submissions);
  GradingSteps grading(session, arguments);
  if (arguments.intake.dry_run) return ExitStatus::all_is_well;
  if (shard) return SharedGrading(grading).grade(*shard);
  for (Problem& problem : grading.problems) engine::infer_time_limit(session.engine(), problem);
  std::vector<classroom::Candidate> candidates = classroom::list_candidates(grading.students);
  const std::vector<std::string> warnings = grading.judge(candidates);
  return grading.publish(std::move(candidates),
                         std::string(to_string(session.engine().runner.level())), warnings);
}

}  // namespace

Command grade_command() {
  const auto given = std::make_shared<GradeArguments>();
  const auto spread = std::make_shared<SpreadArguments>();
  Command command{
      .name = "grade",
      .summary = "Grade a class, and write its marks and a page for each student",
      .example = "judge grade examples/class --out graded",
      .arguments = {{.name = "SUBMISSIONS",
                     .target = &given->submissions,
                     .help = "A course site's download, or a folder of <student>/<problem>.<ext>",
                     .required = true},
                    {"--out", &given->out, "Where the marks and the pages go (default: graded)",
                     "DIR"}},
      .run = [given, spread](Session& session) { return grade(session, *given, *spread); }};
  std::ranges::copy(given->options(), std::back_inserter(command.arguments));
  command.arguments.insert(
      command.arguments.end(),
      {{"--shard", &spread->shard, "Grade only share I of N, for judge merge to join", "I/N"},
       {"--slurm", &spread->slurm, "Grade as N tasks on a Slurm cluster, and merge them", "N"},
       {"--sbatch", &spread->sbatch,
        "An option for sbatch, as in --sbatch=--partition=short; may be repeated", "OPTION"}});
  return command;
}

}  // namespace judge::cli
