#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace judge::package {

/// A test, as one of the things that a group's score is made of.
struct ScoredTest {
  /// Its place in Problem::tests. One test may be in several groups.
  std::size_t index = 0;
  /// The points that the test earns when it passes. If a checker gives a share, it is a share of
  /// this. Empty if the checker must give the points.
  std::optional<double> worth = 1;
  double worth_when_rejected = 0;
};

/// How a scored package turns verdicts into points: a tree with the tests as its leaves.
struct ScoreGroup {
  enum class Combine { all_or_nothing, sum, min, max, mean };
  /// What becomes of the points that a checker gives to the group's own tests.
  enum class Awards {
    counted,
    /// The points count, even if they exceed the test's own worth.
    unbounded,
    ignored,
    refused,
    /// A share is rounded down to whole points, as on Hydro. The points do not affect the verdict.
    /// They may exceed the test's worth, but the group never earns more than its own.
    rounded_down
  };
  /// How the legacy ICPC format derives a group's verdict from those of its parts.
  enum class Verdicts { worst, first_failure, always_accepted };

  /// For example "secret/small". If other groups need this one, its name must be unique.
  std::string name;
  Location where;
  Combine combine = Combine::sum;
  /// With all_or_nothing, the points that the group gives. Otherwise the most that it may earn, if
  /// that is stated.
  std::optional<double> worth;
  std::vector<ScoredTest> tests;
  std::vector<ScoreGroup> groups;
  /// The names of groups that must pass completely for this one to score. So must the groups that
  /// they need in turn.
  std::vector<std::string> needs;
  Awards awards = Awards::counted;

  // The rest is for the legacy ICPC format.

  /// The least that the group may come to when it is accepted.
  std::optional<double> least;
  /// Whether the tests and groups after the first rejected one are left out of the score.
  bool stops_at_failure = false;
  Verdicts verdicts = Verdicts::worst;
  bool is_accepted_if_any_is = false;
  bool scores_when_rejected = true;
  /// When set, Problem::grader gets these arguments and makes the verdict and the score.
  std::optional<std::vector<std::string>> grader_args;
};

/// Rounds away what adding fractions leaves: three thirds of 100 are 100.
double without_rounding_error(double score);

/// Combines the scores into one. It must not be called with all_or_nothing.
double combined(ScoreGroup::Combine combine, const std::vector<double>& scores);

/// What the group's parts come to when each earns its most. Empty where a program decides that.
std::optional<double> sum_of_parts(const ScoreGroup& group);

/// What the test at this place in Problem::tests is worth, in the first group that has it.
std::optional<double> worth_of(const ScoreGroup& group, std::size_t test);

/// The most that can be earned in the group. Empty if there is no bound.
std::optional<double> most_of(const ScoreGroup& group);

/// Throws if one of these groups needs a group that is not among them, or needs itself, directly or
/// through others.
void check_needs(const std::vector<ScoreGroup>& groups);

}  // namespace judge::package
