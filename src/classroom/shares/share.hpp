#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "classroom/grade.hpp"

namespace judge::classroom {

/// Which part of a class: the `number`th of `count`, from 1.
struct Shard {
  std::size_t number = 1;
  std::size_t count = 1;

  /// Depends on the id alone, so nobody moves when another student hands in.
  bool holds(const Student& student) const;
  /// "2/4"
  std::string name() const;
  /// "2-of-4.share"
  std::string file_name() const;
};

/// One below Slurm's usual MaxArraySize.
constexpr std::size_t most_shards = 1000;
/// Below the folder of results.
constexpr std::string_view shares_folder = "shares";

/// An option of `judge grade` as it was given. A flag has no value.
struct GivenOption {
  std::string name;
  std::string value;

  bool operator==(const GivenOption&) const = default;
  static void fields(auto& self, auto& each) { each(self.name, self.value); }
};

/// A time limit that came from timing a problem's solutions.
struct TimedLimit {
  std::string problem;
  Duration limit{};
  /// Tells the teacher what it rests on.
  std::string warning;

  static void fields(auto& self, auto& each) { each(self.problem, self.limit, self.warning); }
};

/// What a share was made from.
struct ShareOrigin {
  /// Where the command ran, and what it was given.
  std::string folder;
  std::string submissions;
  std::vector<GivenOption> options;
  /// Of judge.yaml, of each problem, and of the share's own submissions.
  Digest course;
  std::vector<Digest> problems;
  Digest work;

  static void fields(auto& self, auto& each) {
    each(self.folder, self.submissions, self.options, self.course, self.problems, self.work);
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
  /// One for each of the shard's candidates, in their order. They lack their paths and hand-ins.
  std::vector<JudgedHandIn> results;

  std::size_t count_judge_errors() const;
};

/// `version` is judge's own. The file appears whole or not at all.
void write_share(const fs::path& file, const Share& share, std::string_view version);
/// Throws if the file is no share, is damaged, or is from another version or build of judge.
Share read_share(const fs::path& file, std::string_view version);

}  // namespace judge::classroom
