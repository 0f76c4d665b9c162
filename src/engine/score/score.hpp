#pragma once

#include <cstddef>
#include <vector>

#include "course/course.hpp"
#include "engine/result.hpp"
#include "engine/score/groups.hpp"
#include "package/problem.hpp"

namespace judge::engine {

struct Score {
  /// Unrounded. Passing all that counts gives exactly max_score().
  double points = 0;
  /// The score of each group. Empty unless the package's own rules made the score.
  std::vector<GroupScore> groups;
};

/// `tests` is parallel to problem.tests; a test that is skipped or missing (as after CE) has not
/// passed. Throws if a checker's or a grader's points break the package's rules.
Score score(const Problem& problem, const CourseProblem& entry,
            const std::vector<TestResult>& tests, const Grader& grader = {});

/// The outcome of each group in problem.group_hints. `scored` is what `score` gave for the tests.
std::vector<TitledGroup> titled_groups(const Problem& problem, const std::vector<TestResult>& tests,
                                       const std::vector<GroupScore>& scored);

/// The entry's points or, for a scored package without an entry, the package's own maximum.
double max_score(const Problem& problem, const CourseProblem& entry);

/// Throws unless the problem's scores can be turned into marks. A package that scores by its own
/// rules needs a `full_score` in the entry, unless it has a maximum and more is better.
void require_scale(const Problem& problem, const CourseProblem& entry);

/// Calls require_scale, and sets entry.points to what the problem is worth.
void settle_points(const Problem& problem, CourseProblem& entry);

/// Whether the package's own rules make the score.
bool is_scored_by_package(const Problem& problem, const course::Credit& credit);

/// Under per-test credit, samples have a share only where there are no other tests.
bool has_own_share(const Problem& problem, std::size_t index);

}  // namespace judge::engine
