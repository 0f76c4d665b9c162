#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace judge::app {

/// A job, or one task of an array, as squeue shows it.
struct SlurmTask {
  std::string job;
  /// Its number in the array, or 0.
  std::size_t index = 0;
  /// "PENDING", "CANCELLED"
  std::string state;
  std::string reason;

  bool has_ended() const;
  /// It will wait until somebody changes it.
  bool is_stuck() const;
};

/// The user's jobs of one name, through Slurm's own commands.
class SlurmJobs {
 public:
  /// `options` are the user's own, for sbatch. Throws if one is no option, or there is no Slurm.
  SlurmJobs(std::string name, const std::vector<std::string>& options);

  const std::string& name() const { return name_; }

  /// Returns the job's id. These options win over the user's.
  std::string submit(const fs::path& script, const std::vector<std::string>& options) const;
  /// Lists the jobs, including those that ended in the last minutes. Throws if Slurm does not
  /// answer.
  std::vector<SlurmTask> list() const;
  void cancel(const std::string& job) const;

 private:
  std::string name_;
  std::vector<std::string> options_;
};

}  // namespace judge::app
