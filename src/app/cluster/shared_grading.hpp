#pragma once

#include <vector>

#include "app/cluster/cluster.hpp"
#include "app/grade/steps.hpp"

namespace judge::app {

/// A grading that is done in shares.
class SharedGrading {
 public:
  /// Reads the download, and prepares as a single run does.
  SharedGrading(Workspace& workspace, const GradeRequest& request, const OnStep& on_step);

  const fs::path& folder() const { return folder_; }
  const ShareOrigin& origin() const { return origin_; }

  /// Judges the shard and writes its share.
  report::ShareSummary grade(Shard shard);
  /// Whether the folder has this share, and grading it again could change nothing.
  bool is_done(Shard shard) const;
  /// Writes the results from a complete, sorted set of shares. Throws if one is of another grading.
  Grading merge(std::vector<Share> shares);

 private:
  ShareOrigin origin_of(Shard shard) const;
  /// Names the record of the problem's time limit.
  Digest limit_key(std::size_t problem) const;

  GradingSteps steps_;
  fs::path folder_;
  std::vector<classroom::Candidate> candidates_;
  /// Without the digest of any work.
  ShareOrigin origin_;
};

}  // namespace judge::app
