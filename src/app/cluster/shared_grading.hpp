#pragma once

#include <string>
#include <vector>

#include "app/cluster/cluster.hpp"
#include "app/grade/steps.hpp"

namespace judge::app {

/// The files in the folder that are named like shares.
std::vector<fs::path> share_files_in(const fs::path& folder);

/// A grading that is done in shares.
class SharedGrading {
 public:
  /// Prepares the steps.
  explicit SharedGrading(GradingSteps& steps);

  const fs::path& folder() const { return folder_; }
  const ShareOrigin& origin() const { return origin_; }

  /// Judges the shard and writes its share.
  report::ShareSummary grade(Shard shard);
  /// Whether the folder has this share, and grading it again could change nothing.
  bool is_done(Shard shard) const;
  /// Publishes a whole, sorted set of shares. Throws if one is not of this grading.
  Grading merge(std::vector<Share> shares);

 private:
  ShareOrigin origin_of(Shard shard) const;
  /// Names the record of the problem's time limit.
  Digest limit_key(std::size_t problem) const;

  GradingSteps& steps_;
  fs::path folder_;
  std::vector<classroom::Candidate> candidates_;
  /// Without the digest of any work.
  ShareOrigin origin_;
};

}  // namespace judge::app
