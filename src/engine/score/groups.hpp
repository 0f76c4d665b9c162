#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "engine/result.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// What a test or a group hands to the group above it.
struct Graded {
  Verdict verdict = Verdict::ac;
  double score = 0;
};

/// Runs the package's grader on the parts of a group.
using Grader = std::function<Graded(const package::ScoreGroup&, const std::vector<Graded>&)>;

struct GroupScores {
  /// The whole problem comes first, and each group comes before its parts.
  std::vector<GroupScore> groups;
  /// By the package's own rules, which may accept a program that fails tests.
  bool is_accepted = false;
};

/// Applies problem.scoring. Throws if a checker's or a grader's points break its rules.
GroupScores score_groups(const Problem& problem, const std::vector<TestResult>& tests,
                         const Grader& grader);

/// Blames the checker: "the checker gave secret/1 <what>".
[[noreturn]] void fail_award(const Problem& problem, std::size_t test, const std::string& what,
                             const std::string& remedy);

}  // namespace judge::engine
