#pragma once

#include <string>
#include <vector>

#include "base/verdict.hpp"

namespace judge::package {

/// One rule on the results that a filed solution must get.
struct Expectation {
  enum class Score { any, full, partial, in_range };
  /// How the solution's slowest test bounds the time limit.
  enum class TimeBound { none, lower, upper };

  /// Where it comes from, as messages put it: "the folder wrong_answer", "submissions.yaml:12",
  /// "the tag 'rejected'".
  std::string origin;
  /// Patterns over the names of tests and their folders, as fnmatch reads them. Empty for all.
  std::vector<std::string> tests;
  /// Every test that `tests` matches must get one of these verdicts. If it is empty, any will do.
  std::vector<Verdict> permitted;
  /// At least one of those tests must get one of these verdicts, unless this is empty.
  std::vector<Verdict> required;
  /// The score that is expected, on the package's own scale.
  Score score = Score::any;
  double least_score = 0;
  double most_score = 0;
  /// The checker's message on at least one of those tests must contain this.
  std::string message;
  TimeBound time_bound = TimeBound::none;

  bool covers(const std::string& test) const;
};

/// Whether one of the patterns matches the path, or a folder above it. A * stops at a slash.
bool matches_pattern(const std::vector<std::string>& patterns, const std::string& path);

}  // namespace judge::package
