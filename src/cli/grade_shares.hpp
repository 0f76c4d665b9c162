#pragma once

#include <string>
#include <vector>

#include "cli/grading.hpp"

namespace judge::cli {

/// "2/4". Throws if it is anything else.
classroom::Shard parse_shard(const std::string& text);

/// Gives the arguments the values that a share recorded.
void restore_options(const classroom::ShareOrigin& origin, GradeArguments& arguments,
                     CommonOptions& common);

/// The files in the folder that are named like shares.
std::vector<fs::path> share_files_in(const fs::path& folder);

/// A grading that is done in shares.
class SharedGrading {
 public:
  explicit SharedGrading(GradingSteps& grading);

  const fs::path& folder() const { return folder_; }
  const std::vector<classroom::GivenOption>& options() const { return origin_.options; }

  /// Judges the shard and writes its share.
  ExitStatus grade(classroom::Shard shard);
  /// Whether the folder has this share, and grading it again could change nothing.
  bool is_done(classroom::Shard shard) const;
  /// Publishes a whole, sorted set of shares. Throws if one is not of this grading.
  ExitStatus merge(std::vector<classroom::Share> shares);

 private:
  classroom::ShareOrigin origin_of(classroom::Shard shard) const;
  /// Names the record of the problem's time limit.
  Digest limit_key(std::size_t problem) const;

  GradingSteps& grading_;
  fs::path folder_;
  std::vector<classroom::Candidate> candidates_;
  /// Without the digest of any work.
  classroom::ShareOrigin origin_;
};

}  // namespace judge::cli
