#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace judge {

/// A test, as one of the things that a group's score is made of.
struct ScoredTest {
  /// Its place in Problem::tests. One test may be in several groups.
  std::size_t index = 0;
  /// What it earns when it passes, and what a checker's share is a share of. Empty where the
  /// checker must give the points.
  std::optional<double> worth = 1;
  double worth_when_rejected = 0;
};

/// How a scored package turns verdicts into points: a tree with the tests as its leaves.
struct ScoreGroup {
  enum class Combine { all_or_nothing, sum, min, max, mean };

  /// "secret/small". A group that others need must have a name of its own.
  std::string name;
  Location where;
  Combine combine = Combine::sum;
  /// What all_or_nothing gives. For the others, the most that the group may come to, if stated.
  std::optional<double> worth;
  std::vector<ScoredTest> tests;
  std::vector<ScoreGroup> groups;
  /// The names of groups that must pass whole, with all that they need, for this one to score.
  std::vector<std::string> needs;
};

}  // namespace judge
