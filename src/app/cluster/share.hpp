#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "app/grade/grade.hpp"
#include "base/hash.hpp"

namespace judge::app {

/// Which part of a class: the `number`th of `count`, from 1.
struct Shard {
  std::size_t number = 1;
  std::size_t count = 1;

  /// Depends on the id alone, so nobody moves when another student hands in.
  bool holds(const classroom::Student& student) const;
  /// "2/4"
  std::string name() const;
  /// "2-of-4.share"
  std::string file_name() const;
};

/// One below Slurm's usual MaxArraySize.
constexpr std::size_t most_shards = 1000;
/// Below the folder of results.
constexpr std::string_view shares_folder = "shares";

/// A time limit that came from timing a problem's solutions.
struct TimedLimit {
  std::string problem;
  Duration limit{};
  /// The warning that tells the teacher how the limit was inferred.
  std::string warning;

  static void fields(auto& self, auto& each) { each(self.problem, self.limit, self.warning); }
};

/// What a share was made from.
struct ShareOrigin {
  /// These three are the workspace's options.
  std::string folder;
  std::string config;
  std::optional<sandbox::Level> level;
  GradeRequest request;
  /// The digests of judge.yaml, of each problem, and of the share's own submissions.
  Digest course;
  std::vector<Digest> problems;
  Digest work;

  static void fields(auto& self, auto& each) {
    each(self.folder, self.config, self.level, self.request, self.course, self.problems, self.work);
  }
};

/// The results of one shard.
struct Share {
  /// Where it was read from.
  fs::path file;
  Shard shard;
  ShareOrigin origin;
  std::vector<TimedLimit> limits;
  std::string sandbox;
  std::vector<std::string> warnings;
  /// One for each of the shard's candidates, in their order. They lack their hand-ins.
  std::vector<classroom::JudgedHandIn> results;
};

/// The file appears whole or not at all.
void write_share(const fs::path& file, const Share& share);
/// Throws if the file is no share, is damaged, or is from another version or build of judge.
Share read_share(const fs::path& file);
/// The files in the folder that are named like shares.
std::vector<fs::path> share_files_in(const fs::path& folder);

}  // namespace judge::app
