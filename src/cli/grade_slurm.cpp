#include "cli/grade_slurm.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/shares/origin.hpp"
#include "cli/grade_out.hpp"
#include "cli/grade_shares.hpp"
#include "cli/slurm.hpp"
#include "report/text/progress.hpp"

namespace judge::cli {
namespace {

using namespace std::chrono_literals;

/// Each job has a cache of its own on its node, so that no two machines open one database.
constexpr std::string_view job_preamble = R"(cd {} || exit 2
cache=$(mktemp -d "${{TMPDIR:-/tmp}}/judge-cache.XXXXXX") || exit 2
trap 'rm -rf "$cache"' EXIT
trap 'exit 143' TERM
)";

class SlurmGrading {
 public:
  SlurmGrading(GradingSteps& grading, const SlurmJobs& jobs, size_t count)
      : grading_(grading),
        shared_(grading),
        jobs_(jobs),
        count_(count),
        folder_(fs::absolute(shared_.folder())) {}

  ExitStatus run() {
    require_writable_folder(folder_);
    const bool was_running = !std::ranges::all_of(jobs_.list(), &SlurmTask::has_ended);
    if (was_running) {
      complain(fmt::format("waiting for the jobs of an earlier run. To end them: scancel --name={}",
                           jobs_.name()));
      await_jobs();
    }
    std::vector<classroom::Shard> wanted;
    for (classroom::Shard shard{1, count_}; shard.number <= count_; ++shard.number) {
      if (!shared_.is_done(shard)) wanted.push_back(shard);
    }
    remove_unfit_shares(wanted);
    if (wanted.empty()) return was_running && has_merged() ? relay_merge() : merge_here();

    const auto [array, merge] = submit(wanted);
    const std::vector<SlurmTask> ended = await_jobs();
    await_merge_status(ended, merge);
    require_shares(wanted, ended, array);
    if (has_merged()) return relay_merge();
    throw Error(fmt::format("the merge did not finish{}", describe_end(ended, merge, 0)),
                "Run the command again: it grades no finished share anew." +
                    end_of_log(folder_ / "merge.log"));
  }

 private:
  void remove_unfit_shares(const std::vector<classroom::Shard>& wanted) const {
    for (const classroom::Shard shard : wanted) {
      fs::remove(folder_ / shard.file_name());
      fs::remove(log_of(shard));
    }
    for (const fs::path& file : share_files_in(folder_)) {
      if (!file.native().ends_with(fmt::format("-of-{}.share", count_))) fs::remove(file);
    }
  }

  ExitStatus merge_here() {
    complain("every share is up to date, so nothing was submitted");
    std::vector<classroom::Share> shares;
    for (const fs::path& file : share_files_in(folder_)) {
      shares.push_back(classroom::read_share(file, JUDGE_VERSION));
    }
    classroom::require_whole_set(shares);
    return shared_.merge(std::move(shares));
  }

  fs::path log_of(classroom::Shard shard) const {
    return folder_ / fmt::format("{}.log", shard.number);
  }

  /// `log` and `arguments` are in the shell's words.
  fs::path write_script(const std::string& name, const std::string& log,
                        const std::string& arguments, const std::string& ending) const {
    const std::string command =
        fmt::format(R"({} --cache-dir "$cache" --jobs "${{SLURM_CPUS_PER_TASK:-1}}" {})",
                    shell_quote(fs::read_symlink("/proc/self/exe").native()), arguments);
    write_file(folder_ / name,
               fmt::format("#!/bin/sh\nshares={}\nexec >\"$shares/{}\" 2>&1\n{}{}\n{}",
                           shell_quote(folder_.native()), log,
                           fmt::format(job_preamble, shell_quote(fs::current_path().native())),
                           command, ending));
    return folder_ / name;
  }

  /// Returns the ids of the array and of the merge.
  std::pair<std::string, std::string> submit(const std::vector<classroom::Shard>& wanted) const {
    const std::string out = shell_quote(grading_.out.native());
    std::string grade =
        fmt::format(R"(grade --shard "$SLURM_ARRAY_TASK_ID/{}" --out {})", count_, out);
    for (const auto& [name, value] : shared_.options()) {
      grade += " " + name + (value.empty() ? "" : " " + shell_quote(value));
    }
    grade += " -- " + shell_quote(grading_.arguments.submissions);
    const fs::path grade_script = write_script("grade.sh", "$SLURM_ARRAY_TASK_ID.log", grade, "");
    const fs::path merge_script =
        write_script("merge.sh", "merge.log",
                     fmt::format(R"(merge "$shares" --out {} >"$shares/merge.out")", out),
                     "status=$?\necho $status >\"$shares/merge.status\"\nexit $status\n");
    for (const char* file : {"merge.log", "merge.out", "merge.status"}) fs::remove(folder_ / file);

    std::vector<std::string> numbers;
    numbers.reserve(wanted.size());
    for (const classroom::Shard shard : wanted) numbers.push_back(std::to_string(shard.number));
    const bool is_all = wanted.size() == count_ && count_ > 1;
    const std::string indexes = is_all ? fmt::format("1-{}", count_) : join(numbers, ",");
    std::vector<std::string> options{"--array=" + indexes};
    if (const auto jobs = grading_.session.options().jobs) {
      options.push_back(fmt::format("--cpus-per-task={}", *jobs));
    }
    const std::string array = jobs_.submit(grade_script, options);
    try {
      // Under afterok, a failed task would leave the merge in the queue for ever.
      const std::string merge = jobs_.submit(merge_script, {"--dependency=afterany:" + array});
      complain(
          fmt::format("submitted {} {} of {} as Slurm job {}, and the merge as job {}\n"
                      "  They go on after Ctrl-C. To end them: scancel --name={}",
                      wanted.size() == 1 ? "share" : "shares", shorten(indexes, 100), count_, array,
                      merge, jobs_.name()));
      return {array, merge};
    } catch (const Error&) {
      jobs_.cancel(array);
      throw;
    }
  }

  /// Returns when none is left to run.
  std::vector<SlurmTask> await_jobs() const {
    report::Progress progress("Shares and merge", count_ + 1);
    // Soon at first, and then seldom: a controller serves many users.
    for (std::chrono::milliseconds pause = 250ms;;
         pause = std::min<std::chrono::milliseconds>(pause + pause / 10, 10s)) {
      std::vector<SlurmTask> tasks = jobs_.list();
      const auto left =
          tasks.size() - static_cast<size_t>(std::ranges::count_if(tasks, &SlurmTask::has_ended));
      if (left == 0) return tasks;
      if (const auto stuck = std::ranges::find_if(tasks, &SlurmTask::is_stuck);
          stuck != tasks.end()) {
        throw Error(fmt::format("Slurm will not start job {}: {}", stuck->job, stuck->reason),
                    fmt::format("Mend that with scontrol, or end the jobs with: scancel --name={}\n"
                                "  Then run the command again.",
                                jobs_.name()));
      }
      progress.update(count_ + 1 - std::min(left, count_ + 1), count_ + 1);
      std::this_thread::sleep_for(pause);
    }
  }

  /// NFS may hide another machine's new file for a minute.
  void await_merge_status(const std::vector<SlurmTask>& tasks, const std::string& merge) const {
    const auto job = std::ranges::find(tasks, merge, &SlurmTask::job);
    if (job != tasks.end() && job->state != "COMPLETED" && job->state != "FAILED") return;
    for (int second = 0; second < 60; ++second) {
      list_folder(folder_);
      if (fs::exists(folder_ / "merge.status")) return;
      std::this_thread::sleep_for(1s);
    }
  }

  static std::string describe_end(const std::vector<SlurmTask>& tasks, const std::string& job,
                                  size_t index) {
    for (const SlurmTask& task : tasks) {
      if (task.job == job && task.index == index) return " (" + task.state + ")";
    }
    return {};
  }

  static std::string end_of_log(const fs::path& log) {
    if (!fs::exists(log)) {
      return fmt::format(
          "\n  There is no {}: the job never started, or its node cannot write there.",
          display_path(log));
    }
    constexpr size_t most_lines = 6;
    const std::vector<std::string> lines = split_lines(read_file(log));
    std::string text = lines.empty() ? "" : fmt::format("\n  {} ends with:", display_path(log));
    for (size_t at = lines.size() - std::min(lines.size(), most_lines); at < lines.size(); ++at) {
      text += "\n    " + shorten(lines[at], 300);
    }
    return text;
  }

  void require_shares(const std::vector<classroom::Shard>& wanted,
                      const std::vector<SlurmTask>& tasks, const std::string& array) const {
    std::vector<std::string> lost;
    std::string log;
    for (const classroom::Shard shard : wanted) {
      if (fs::exists(folder_ / shard.file_name())) continue;
      if (lost.empty()) log = end_of_log(log_of(shard));
      lost.push_back(shard.name() + describe_end(tasks, array, shard.number));
    }
    if (lost.empty()) return;
    throw Error(fmt::format("{} {} did not finish, so there are no new marks",
                            lost.size() == 1 ? "share" : "shares", shorten(join(lost, ", "), 300)),
                "Run the command again: it submits only what is missing." + log);
  }

  /// A merge prints the class last, once every file is written.
  bool has_merged() const {
    return fs::exists(folder_ / "merge.status") && fs::exists(folder_ / "merge.out") &&
           !fs::is_empty(folder_ / "merge.out");
  }

  ExitStatus relay_merge() const {
    if (grading_.session.wants_json()) {
      print_results_json(grading_.out);
    } else {
      print(read_file(folder_ / "merge.out"));
    }
    write_all(STDERR_FILENO, read_file(folder_ / "merge.log"), "the merge's messages");
    return trim(read_file(folder_ / "merge.status")) == "0" ? ExitStatus::all_is_well
                                                            : ExitStatus::error;
  }

  GradingSteps& grading_;
  SharedGrading shared_;
  const SlurmJobs& jobs_;
  size_t count_;
  fs::path folder_;
};

}  // namespace

ExitStatus grade_on_slurm(Session& session, const GradeArguments& arguments, std::uint64_t count,
                          const std::vector<std::string>& sbatch_options) {
  if (count == 0 || count > classroom::most_shards) {
    throw Error(fmt::format("--slurm must be from 1 to {}", classroom::most_shards),
                "Give the number of tasks to share the class among.");
  }
  // Named after the folder of results, so that a second run finds the jobs of the first.
  const fs::path place =
      fs::weakly_canonical(fs::absolute(arguments.out) / classroom::shares_folder);
  const SlurmJobs jobs("judge-" + sha256(place.native()).hex().substr(0, 8), sbatch_options);
  GradingSteps grading(session, arguments);
  return SlurmGrading(grading, jobs, count).run();
}

}  // namespace judge::cli
