#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/cluster/share.hpp"
#include "app/grade/grade.hpp"
#include "report/summaries.hpp"

/// The use cases that spread a grading over machines. Each shard judges its part of the class and
/// writes a share. A merge reads the download again, takes each result from a share, and goes on
/// as a single run does.
namespace judge::app {

report::ShareSummary grade_shard(Workspace& workspace, const GradeRequest& request, Shard shard,
                                 const OnStep& on_step = unwatched);

struct MergeRequest {
  /// Folders of results, or share files. If it is empty, the default folder of results is used.
  std::vector<std::string> places;
  /// Where the results go. If it is empty, that is the only folder in `places`, or else the
  /// default.
  std::string out;
};

/// A complete set of shares, and the grading that they belong to.
struct MergePlan {
  /// The options with which to open the workspace.
  WorkspaceOptions options;
  GradeRequest request;
  std::vector<Share> shares;
};

/// Reads the shares. The folder and the sandbox level that they record replace those in `options`.
MergePlan plan_merge(WorkspaceOptions options, const MergeRequest& request);
/// Throws if a share was made from another course or download, or if those have changed since.
Grading merge(Workspace& workspace, const GradeRequest& request, std::vector<Share> shares,
              const OnStep& on_step = unwatched);

struct SlurmRequest {
  std::size_t shards = 1;
  std::optional<std::size_t> cpus_per_task;
  /// The user's own options for sbatch.
  std::vector<std::string> sbatch;
  /// Told what was submitted, or what is waited for.
  std::function<void(std::string_view)> on_notice = [](std::string_view) {};
};

/// What a merge printed that ran as a Slurm job. That job has already written the results.
struct MergeJob {
  std::string output;
  std::string messages;
  bool has_succeeded = false;
};

/// Submits the shares that are missing or stale, and their merge, and waits for it. If every share
/// is up to date, it merges them here instead.
std::variant<Grading, MergeJob> grade_on_slurm(Workspace& workspace, const GradeRequest& request,
                                               const SlurmRequest& slurm,
                                               const OnStep& on_step = unwatched);

}  // namespace judge::app
