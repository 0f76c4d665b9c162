#include "engine/score.hpp"

#include <gtest/gtest.h>

namespace judge::test {
namespace {

Problem problem_with_tests(const std::vector<std::string>& names) {
  Problem problem;
  for (const std::string& name : names) {
    problem.tests.push_back({.name = name, .group = name.substr(0, name.find('/'))});
  }
  return problem;
}

/// '+' passed, '-' failed, ' ' skipped.
std::vector<TestResult> outcomes(std::string_view marks) {
  std::vector<TestResult> tests(marks.size());
  for (size_t i = 0; i < marks.size(); ++i) {
    if (marks[i] != ' ') tests[i].verdict = marks[i] == '+' ? Verdict::ac : Verdict::wa;
  }
  return tests;
}

const Problem two_groups = problem_with_tests(
    {"sample/1", "sample/2", "secret/a/1", "secret/a/2", "secret/ab/1", "secret/c/1"});
const Credit per_test_credit{.kind = Credit::Kind::per_test};
const Credit group_credit{.kind = Credit::Kind::per_group,
                          .weights = {{"secret/a", 1}, {"secret/ab", 3}, {"secret/c", 0}}};

TEST(Score, AllOrNothingNeedsEveryTestAndEverySample) {
  const CourseProblem entry{.points = 40};
  EXPECT_EQ(score(two_groups, entry, outcomes("++++++")), 40);
  EXPECT_EQ(score(two_groups, entry, outcomes("-+++++")), 0);
  EXPECT_EQ(score(two_groups, entry, outcomes("+++++ ")), 0);
  EXPECT_EQ(score(two_groups, entry, {}), 0);
}

TEST(Score, PerTestSharesThePointsAmongTheSecretTests) {
  const CourseProblem entry{.credit = per_test_credit};
  EXPECT_EQ(score(two_groups, entry, outcomes("--+++-")), 75);
  EXPECT_EQ(score(two_groups, entry, outcomes("++----")), 0);
  EXPECT_EQ(score(problem_with_tests({"sample/1", "sample/2"}), entry, outcomes("+-")), 50);
}

TEST(Score, AllPassedIsExactlyThePointsAndOneFailureIsLess) {
  for (const size_t count : {3U, 7U, 49U, 1000U}) {
    const Problem problem = problem_with_tests(std::vector<std::string>(count, "secret/1"));
    for (const double points : {100.0, 0.1, 7.0}) {
      const CourseProblem entry{.points = points, .credit = per_test_credit};
      EXPECT_EQ(score(problem, entry, outcomes(std::string(count, '+'))), points);
      EXPECT_LT(score(problem, entry, outcomes(std::string(count - 1, '+') + '-')), points);
    }
  }
}

TEST(Score, AGroupEarnsItsWeightWhenAllOfItPasses) {
  const CourseProblem entry{.points = 20, .credit = group_credit};
  EXPECT_EQ(score(two_groups, entry, outcomes("++++-+")), 5);
  EXPECT_EQ(score(two_groups, entry, outcomes("+++-++")), 15);
  EXPECT_EQ(score(two_groups, entry, outcomes("-++++-")), 20);
}

TEST(Score, AFailureSettlesExactlyTheTestsThatCanNeverChangeTheScore) {
  const size_t count = two_groups.tests.size();
  const Credit nested{.kind = Credit::Kind::per_group,
                      .weights = {{"sample", 1}, {"secret", 2}, {"secret/a", 4}}};
  for (const Credit& credit : {Credit{}, per_test_credit, group_credit, nested}) {
    for (size_t later = 0; later < count; ++later) {
      for (size_t failed = 0; failed < later; ++failed) {
        // A test matters most when all the others pass.
        std::string marks(count, '+');
        marks[failed] = '-';
        const double if_passed = score(two_groups, {.credit = credit}, outcomes(marks));
        marks[later] = ' ';
        const double if_skipped = score(two_groups, {.credit = credit}, outcomes(marks));
        EXPECT_EQ(failure_settles(two_groups, credit, failed, later), if_passed == if_skipped)
            << marks;
      }
    }
  }
}

}  // namespace
}  // namespace judge::test
