#include "app/cluster/cluster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "app/cluster/origin.hpp"
#include "app/cluster/shared_grading.hpp"
#include "app/cluster/slurm_jobs.hpp"
#include "app/grade/out.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::app {
namespace {

using namespace std::chrono_literals;

/// Each job has a cache of its own on its node, so that no two machines open one database.
constexpr std::string_view job_preamble = R"(cd {} || exit 2
cache=$(mktemp -d "${{TMPDIR:-/tmp}}/judge-cache.XXXXXX") || exit 2
trap 'rm -rf "$cache"' EXIT
trap 'exit 143' TERM
)";

/// This file lies among the shares from when a merge is submitted until its output has been shown.
constexpr std::string_view unread_mark = "merge.unread";

class SlurmGrading {
 public:
  SlurmGrading(SharedGrading& shared, const SlurmJobs& jobs, const SlurmRequest& request,
               const OnStep& on_step)
      : shared_(shared), jobs_(jobs), request_(request), on_step_(on_step) {}

  std::variant<Grading, MergeJob> run() {
    require_writable_folder(folder_);
    remove_abandoned(folder_);
    const bool was_running = !std::ranges::all_of(jobs_.list(), &SlurmTask::has_ended);
    if (was_running) {
      request_.on_notice(fmt::format(
          "waiting for the jobs of an earlier run. To end them: scancel --name={}", jobs_.name()));
      await_jobs({});
    }
    std::vector<Shard> wanted;
    for (Shard shard{1, count_}; shard.number <= count_; ++shard.number) {
      if (!shared_.is_done(shard)) wanted.push_back(shard);
    }
    remove_unfit_shares(wanted);
    if (wanted.empty() && was_running && has_merged()) return merge_job();
    show_unread_merge();
    if (wanted.empty()) {
      request_.on_notice("every share is up to date, so nothing was submitted");
      return shared_.merge(read_whole_set({folder_}));
    }

    const auto [array, merge] = submit(wanted);
    const std::vector<SlurmTask> ended = await_jobs({array, merge});
    await_merge_status(ended, merge);
    require_shares(wanted, ended, array);
    if (has_merged()) return merge_job();
    throw Error(fmt::format("the merge did not finish{}", describe_end(ended, merge, 0)),
                "Run the command again: it grades no finished share anew." +
                    end_of_log(folder_ / "merge.log"));
  }

 private:
  void remove_unfit_shares(const std::vector<Shard>& wanted) const {
    for (const Shard shard : wanted) {
      fs::remove(folder_ / shard.file_name());
      fs::remove(log_of(shard));
    }
    for (const fs::path& file : share_files_in(folder_)) {
      if (!file.native().ends_with(fmt::format("-of-{}.share", count_))) fs::remove(file);
    }
  }

  fs::path log_of(Shard shard) const { return folder_ / fmt::format("{}.log", shard.number); }

  /// `log` and `arguments` are put into the script as they are, so they must be quoted for the
  /// shell.
  fs::path write_script(const std::string& name, const std::string& log,
                        const std::string& arguments, const std::string& ending) const {
    const std::string command =
        fmt::format(R"({} --cache-dir "$cache" --jobs "${{SLURM_CPUS_PER_TASK:-1}}" {})",
                    shell_quote(fs::read_symlink("/proc/self/exe").native()), arguments);
    write_file(folder_ / name,
               fmt::format("#!/bin/sh\nshares={}\nexec >\"$shares/{}\" 2>&1\n{}{}\n{}",
                           shell_quote(folder_.native()), log,
                           fmt::format(job_preamble, shell_quote(shared_.origin().folder)), command,
                           ending));
    return folder_ / name;
  }

  /// Returns the ids of the array and of the merge.
  std::pair<std::string, std::string> submit(const std::vector<Shard>& wanted) const {
    const GradeRequest& graded = shared_.origin().request;
    const std::string out = shell_quote(graded.out);
    std::string grade =
        fmt::format(R"(grade --shard "$SLURM_ARRAY_TASK_ID/{}" --out {})", count_, out);
    for (const SpelledOption& option : spell_options(shared_.origin())) {
      grade += " " + option.name + (option.value.empty() ? "" : " " + shell_quote(option.value));
    }
    grade += " -- " + shell_quote(graded.submissions);
    const fs::path grade_script = write_script("grade.sh", "$SLURM_ARRAY_TASK_ID.log", grade, "");
    const fs::path merge_script =
        write_script("merge.sh", "merge.log",
                     fmt::format(R"(merge "$shares" --out {} >"$shares/merge.out")", out),
                     "status=$?\necho $status >\"$shares/merge.status\"\nexit $status\n");
    for (const char* file : {"merge.log", "merge.out", "merge.status"}) fs::remove(folder_ / file);
    write_file(folder_ / unread_mark, "");

    std::vector<std::string> numbers;
    numbers.reserve(wanted.size());
    for (const Shard shard : wanted) numbers.push_back(std::to_string(shard.number));
    const bool is_all = wanted.size() == count_ && count_ > 1;
    const std::string indexes = is_all ? fmt::format("1-{}", count_) : join(numbers, ",");
    std::vector<std::string> options{"--array=" + indexes};
    if (request_.cpus_per_task) {
      options.push_back(fmt::format("--cpus-per-task={}", *request_.cpus_per_task));
    }
    const std::string array = jobs_.submit(grade_script, options);
    try {
      // Under afterok, a failed task would leave the merge in the queue for ever.
      const std::string merge = jobs_.submit(merge_script, {"--dependency=afterany:" + array});
      request_.on_notice(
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

  /// A federation revokes a job on this cluster when another of its clusters starts it.
  static void require_unrevoked(const std::vector<SlurmTask>& tasks,
                                const std::vector<std::string>& submitted) {
    for (const SlurmTask& task : tasks) {
      if (task.state != "REVOKED" || !contains(submitted, task.job)) continue;
      throw Error(
          fmt::format("job {} is REVOKED here: another cluster of the federation has taken it, and "
                      "--slurm cannot follow it there",
                      task.job),
          "Run the command again once it has ended. To keep jobs on one cluster, set "
          "SLURM_CLUSTERS to its name.");
    }
  }

  /// Returns when none is left to run. `submitted` are the jobs of this run.
  std::vector<SlurmTask> await_jobs(const std::vector<std::string>& submitted) const {
    const engine::OnProgress on_progress = on_step_("Shares and merge");
    // Poll often at first and then seldom, since Slurm's controller serves many users.
    for (std::chrono::milliseconds pause = 250ms;;
         pause = std::min<std::chrono::milliseconds>(pause + pause / 10, 10s)) {
      std::vector<SlurmTask> tasks = jobs_.list();
      require_unrevoked(tasks, submitted);
      const auto left =
          tasks.size() - static_cast<size_t>(std::ranges::count_if(tasks, &SlurmTask::has_ended));
      if (left == 0) return tasks;
      if (const auto stuck = std::ranges::find_if(tasks, &SlurmTask::is_stuck);
          stuck != tasks.end()) {
        throw Error(fmt::format("Slurm will not start job {}: {}", stuck->job,
                                stuck->state == "PENDING" ? stuck->reason
                                                          : stuck->state + ", " + stuck->reason),
                    fmt::format("Mend that with scontrol, or end the jobs with: scancel --name={}\n"
                                "  Then run the command again.",
                                jobs_.name()));
      }
      on_progress(count_ + 1 - std::min(left, count_ + 1), count_ + 1);
      std::this_thread::sleep_for(pause);
    }
  }

  /// Waits for the merge's status file, since NFS may hide another machine's new file for a minute.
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

  void require_shares(const std::vector<Shard>& wanted, const std::vector<SlurmTask>& tasks,
                      const std::string& array) const {
    std::vector<std::string> lost;
    std::string log;
    for (const Shard shard : wanted) {
      if (fs::exists(folder_ / shard.file_name())) continue;
      if (lost.empty()) log = end_of_log(log_of(shard));
      lost.push_back(shard.name() + describe_end(tasks, array, shard.number));
    }
    if (lost.empty()) return;
    throw Error(fmt::format("{} {} did not finish, so there are no new marks",
                            lost.size() == 1 ? "share" : "shares", shorten(join(lost, ", "), 300)),
                "Run the command again: it submits only what is missing." + log);
  }

  /// A merge prints its report only once every file is written, so any output shows that it
  /// finished.
  bool has_merged() const {
    return fs::exists(folder_ / "merge.status") && fs::exists(folder_ / "merge.out") &&
           !fs::is_empty(folder_ / "merge.out");
  }

  /// Shows the output of an earlier merge that nobody has seen. The next merge compares its marks
  /// with that one's, so the changes that it listed would otherwise be lost.
  void show_unread_merge() const {
    if (fs::exists(folder_ / unread_mark) && has_merged()) {
      request_.on_notice("the merge of an earlier run has finished since, and printed:\n" +
                         read_file(folder_ / "merge.out"));
    }
    fs::remove(folder_ / unread_mark);
  }

  MergeJob merge_job() const {
    fs::remove(folder_ / unread_mark);
    return {read_file(folder_ / "merge.out"), read_file(folder_ / "merge.log"),
            trim(read_file(folder_ / "merge.status")) == "0"};
  }

  SharedGrading& shared_;
  const SlurmJobs& jobs_;
  const SlurmRequest& request_;
  const OnStep& on_step_;
  const size_t count_ = request_.shards;
  const fs::path folder_ = shared_.folder();
};

}  // namespace

std::variant<Grading, MergeJob> grade_on_slurm(Workspace& workspace, const GradeRequest& request,
                                               const SlurmRequest& slurm, const OnStep& on_step) {
  // Named after the folder of results, so that a second run finds the jobs of the first.
  const fs::path place = fs::weakly_canonical(workspace.locate(request.out) / shares_folder);
  const SlurmJobs jobs("judge-" + sha256(place.native()).hex().substr(0, 8), slurm.sbatch);
  SharedGrading shared(workspace, request, on_step);
  return SlurmGrading(shared, jobs, slurm, on_step).run();
}

}  // namespace judge::app
