#include "app/cluster/slurm_jobs.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/units.hpp"
#include "sandbox/trusted_process.hpp"

namespace judge::app {
namespace {

std::string find_slurm_program(const std::string& name) {
  const char* path = std::getenv("PATH");
  for (const std::string& folder : split(path == nullptr ? "/usr/bin" : path, ':')) {
    const fs::path program = fs::path(folder) / name;
    if (program.is_absolute() && ::access(program.c_str(), X_OK) == 0) return program;
  }
  throw Error(fmt::format("--slurm needs Slurm's {}, which is not on the PATH", name),
              "Run this on a cluster's login node, or grade without --slurm.");
}

/// "-p short --comment=two words" is -p, short and "--comment=two words".
void add_sbatch_words(const std::string& given, std::vector<std::string>& words) {
  if (!trim(given).starts_with('-')) {
    throw Error(fmt::format("--sbatch cannot be '{}'", printable_line(given)),
                "Give an option of sbatch with its dashes: --sbatch=--partition=short");
  }
  for (const std::string& word : split_words(given)) {
    if (word.starts_with('-') || (words.back().starts_with('-') && !contains(words.back(), '='))) {
      words.push_back(word);
    } else {
      words.back() += " " + word;
    }
  }
}

/// Refuses settings that send jobs to another cluster, where squeue and scancel would not see them.
/// SLURM_CLUSTERS is allowed, since all three commands follow it, but only with one name. With
/// several, the array and its merge could go to different clusters.
void require_one_cluster(const std::vector<std::string>& options) {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string(value == nullptr ? "" : value);
  };
  const auto refuse = [](const std::string& what) {
    throw Error(
        fmt::format("--slurm cannot follow the jobs that {} sends to another cluster", what),
        "Leave it out. Run judge on that cluster, or set SLURM_CLUSTERS to its name alone.");
  };
  for (const std::string& option : options) {
    const std::string name = option.substr(0, option.find('='));
    if (name.starts_with("-M") || name == "--clusters" || name == "--cluster") {
      refuse(printable_line(name));
    }
  }
  const std::string for_all = variable("SLURM_CLUSTERS");
  if (contains(for_all, ',') || for_all == "all")
    refuse("SLURM_CLUSTERS=" + printable_line(for_all));
  const std::string for_sbatch = variable("SBATCH_CLUSTERS");
  if (!for_sbatch.empty() && for_sbatch != for_all) refuse("SBATCH_CLUSTERS");
}

}  // namespace

bool SlurmTask::has_ended() const {
  static const std::vector<std::string> last_states = split_words(
      "COMPLETED CANCELLED FAILED TIMEOUT OUT_OF_MEMORY NODE_FAIL BOOT_FAIL DEADLINE PREEMPTED "
      "REVOKED");
  return contains(last_states, state);
}

bool SlurmTask::is_stuck() const {
  static const std::vector<std::string> held_states =
      split_words("REQUEUE_HOLD RESV_DEL_HOLD SPECIAL_EXIT");
  static const std::vector<std::string> dead_ends = split_words(
      "PartitionConfig PartitionTimeLimit PartitionNodeLimit BadConstraints "
      "DependencyNeverSatisfied InvalidAccount InvalidQOS AccountNotAllowed QOSNotAllowed "
      "JobHoldMaxRequeue MaxMemPerLimit ReservationDeleted ReservationInvalid "
      "BurstBufferOperation");
  // These parts name limits on each job or node, minimums and holds, none of which goes away when
  // other jobs end. For some reasons, squeue shows a sentence instead of the name.
  constexpr std::string_view parts[] = {"perjob", "pernode", "qosmin", "held", "not permitted"};
  const std::string lower = to_lower(reason);
  const auto is_in_reason = [&](std::string_view part) { return contains(lower, part); };
  return !has_ended() && (contains(held_states, state) || contains(dead_ends, reason) ||
                          std::ranges::any_of(parts, is_in_reason));
}

SlurmJobs::SlurmJobs(std::string name, const std::vector<std::string>& options)
    : name_(std::move(name)) {
  for (const std::string& option : options) add_sbatch_words(option, options_);
  require_one_cluster(options_);
  find_slurm_program("sbatch");
}

std::string SlurmJobs::submit(const fs::path& script,
                              const std::vector<std::string>& options) const {
  std::vector<std::string> argv{find_slurm_program("sbatch")};
  append(argv, options_);
  append(argv, options);
  // Scripts keep their own logs, since Slurm takes % and \ in a log's path for patterns.
  argv.insert(argv.end(),
              {"--parsable", "--job-name=" + name_, "--output=/dev/null", script.string()});
  const sandbox::TrustedOutput ended = sandbox::run_trusted(argv);
  // A site's wrapper may print something first. The last line is "id" or "id;cluster".
  const std::vector<std::string> lines = split_lines(trim(ended.output));
  std::string job = lines.empty() ? "" : lines.back().substr(0, lines.back().find(';'));
  if (ended.status != 0 || !parse_integer(job)) {
    throw Error("sbatch refused the job: " +
                    replace_all(trim(shorten(ended.errors + ended.output, 1000)), "\n", "; "),
                "Give what the cluster needs with --sbatch, as in --sbatch=--partition=short");
  }
  return job;
}

std::vector<SlurmTask> SlurmJobs::list() const {
  const std::vector<std::string> argv{find_slurm_program("squeue"),
                                      "--noheader",
                                      "--array",
                                      "--all",
                                      "--states=all",
                                      fmt::format("--user={}", ::getuid()),
                                      "--name=" + name_,
                                      "--format=%F|%K|%T|%r"};
  // A busy controller drops a request now and then.
  constexpr int most_tries = 4;
  sandbox::TrustedOutput ended = sandbox::run_trusted(argv);
  for (int tries = 1; ended.status != 0 && tries < most_tries; ++tries) {
    std::this_thread::sleep_for(std::chrono::seconds(tries));
    ended = sandbox::run_trusted(argv);
  }
  if (ended.status != 0) {
    throw Error("Slurm does not answer: " + replace_all(trim(ended.errors), "\n", "; "),
                "Jobs that were submitted go on. Run the command again when it is back.");
  }
  std::vector<SlurmTask> tasks;
  for (const std::string& line : split_lines(ended.output)) {
    const std::vector<std::string> parts = split(line, '|');
    if (parts.size() < 4) continue;
    tasks.push_back(
        {parts[0], static_cast<size_t>(parse_integer(parts[1]).value_or(0)), parts[2], parts[3]});
  }
  return tasks;
}

void SlurmJobs::cancel(const std::string& job) const {
  sandbox::run_trusted({find_slurm_program("scancel"), job});
}

}  // namespace judge::app
