#include "engine/score/score.hpp"

#include <gmock/gmock.h>

#include "engine/score/settled.hpp"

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

double points(const Problem& problem, const CourseProblem& entry,
              const std::vector<TestResult>& tests) {
  return engine::score(problem, entry, tests).points;
}

const Problem two_groups = problem_with_tests(
    {"sample/1", "sample/2", "secret/a/1", "secret/a/2", "secret/ab/1", "secret/c/1"});
const course::Credit per_test_credit{.kind = course::Credit::Kind::per_test};
const course::Credit group_credit{.kind = course::Credit::Kind::per_group,
                                  .weights = {{"secret/a", 1}, {"secret/ab", 3}, {"secret/c", 0}}};

TEST(Score, AllOrNothingNeedsEveryTestAndEverySample) {
  const CourseProblem entry{.points = 40};
  EXPECT_EQ(points(two_groups, entry, outcomes("++++++")), 40);
  EXPECT_EQ(points(two_groups, entry, outcomes("-+++++")), 0);
  EXPECT_EQ(points(two_groups, entry, outcomes("+++++ ")), 0);
  EXPECT_EQ(points(two_groups, entry, {}), 0);
}

TEST(Score, PerTestSharesThePointsAmongTheSecretTests) {
  const CourseProblem entry{.credit = per_test_credit};
  EXPECT_EQ(points(two_groups, entry, outcomes("--+++-")), 75);
  EXPECT_EQ(points(two_groups, entry, outcomes("++----")), 0);
  EXPECT_EQ(points(problem_with_tests({"sample/1", "sample/2"}), entry, outcomes("+-")), 50);
}

TEST(Score, AllPassedIsExactlyThePointsAndOneFailureIsLess) {
  for (const size_t count : {3U, 7U, 49U, 1000U}) {
    const Problem problem = problem_with_tests(std::vector<std::string>(count, "secret/1"));
    for (const double most : {100.0, 0.1, 7.0}) {
      const CourseProblem entry{.points = most, .credit = per_test_credit};
      EXPECT_EQ(points(problem, entry, outcomes(std::string(count, '+'))), most);
      EXPECT_LT(points(problem, entry, outcomes(std::string(count - 1, '+') + '-')), most);
    }
  }
}

TEST(Score, AGroupEarnsItsWeightWhenAllOfItPasses) {
  const CourseProblem entry{.points = 20, .credit = group_credit};
  EXPECT_EQ(points(two_groups, entry, outcomes("++++-+")), 5);
  EXPECT_EQ(points(two_groups, entry, outcomes("+++-++")), 15);
  EXPECT_EQ(points(two_groups, entry, outcomes("-++++-")), 20);
}

TEST(Score, AFailureSettlesExactlyTheTestsThatCanNeverChangeTheScore) {
  const size_t count = two_groups.tests.size();
  const course::Credit nested{.kind = course::Credit::Kind::per_group,
                              .weights = {{"sample", 1}, {"secret", 2}, {"secret/a", 4}}};
  for (const course::Credit& credit : {course::Credit{}, per_test_credit, group_credit, nested}) {
    for (size_t later = 0; later < count; ++later) {
      for (size_t failed = 0; failed < later; ++failed) {
        // A test matters most when all the others pass.
        std::string marks(count, '+');
        marks[failed] = '-';
        const double if_passed = points(two_groups, {.credit = credit}, outcomes(marks));
        marks[later] = ' ';
        const double if_skipped = points(two_groups, {.credit = credit}, outcomes(marks));
        engine::SettledTests settled(two_groups, credit);
        settled.add_failure(failed, {});
        EXPECT_EQ(settled.contains(later), if_passed == if_skipped) << marks;
      }
    }
  }
}

using Combine = package::ScoreGroup::Combine;

package::ScoreGroup group_of(std::string name, Combine combine, const std::vector<size_t>& tests,
                             double each, std::vector<std::string> needs = {}) {
  package::ScoreGroup group{.name = std::move(name), .combine = combine, .needs = std::move(needs)};
  if (combine == Combine::all_or_nothing) group.worth = each;
  for (const size_t index : tests) group.tests.push_back({index, each});
  return group;
}

Problem scored(size_t tests, package::ScoreGroup root,
               package::Format format = package::Format::polygon) {
  Problem problem = problem_with_tests(std::vector<std::string>(tests, "secret/1"));
  problem.format = format;
  problem.scoring = std::move(root);
  return problem;
}

/// Test 1 is in two groups.
Problem chained_subtasks() {
  return scored(7, {.groups = {group_of("a", Combine::all_or_nothing, {0, 1}, 10),
                               group_of("b", Combine::sum, {2, 3}, 10, {"a"}),
                               group_of("c", Combine::min, {4, 5}, 15, {"b"}),
                               group_of("d", Combine::max, {1, 6}, 5)}});
}

TEST(GroupScores, NeedsChain) {
  const Problem problem = chained_subtasks();
  EXPECT_EQ(engine::max_score(problem, {}), 50);
  EXPECT_EQ(points(problem, {}, outcomes("+++++++")), 50);
  EXPECT_EQ(points(problem, {}, outcomes("+++-+++")), 25);
  EXPECT_EQ(points(problem, {}, outcomes("+++++--")), 35);
  const engine::Score first_failed = engine::score(problem, {}, outcomes("-++++++"));
  EXPECT_EQ(first_failed.points, 5);
  EXPECT_EQ(first_failed.groups.at(3).unmet_need, "b");
}

TEST(GroupScores, AnEntryScalesThemAndCreditReplacesThem) {
  const Problem problem = chained_subtasks();
  CourseProblem entry{.points = 7, .is_listed = true};
  EXPECT_EQ(points(problem, entry, outcomes("+++-+++")), 3.5);
  entry.full_score = 25;
  EXPECT_EQ(points(problem, entry, outcomes("+++++--")), 7);
  entry = {.points = 7, .is_listed = true, .credit = per_test_credit};
  EXPECT_EQ(points(problem, entry, outcomes("-++++++")), 6);
}

TEST(GroupScores, FractionsAddUpExactly) {
  for (const size_t count : {3U, 7U, 49U, 9999U}) {
    package::ScoreGroup root;
    for (size_t index = 0; index < count; ++index) {
      root.tests.push_back({index, 100 / static_cast<double>(count)});
    }
    const Problem problem = scored(count, root);
    EXPECT_EQ(engine::max_score(problem, {}), 100);
    EXPECT_EQ(points(problem, {}, outcomes(std::string(count, '+'))), 100);
    EXPECT_LT(points(problem, {}, outcomes(std::string(count - 1, '+') + '-')), 100);
  }
}

TEST(GroupScores, APartialAwardCountsButDoesNotPassAGroup) {
  std::vector<TestResult> tests = outcomes("+++++++");
  tests[2].award = {engine::Award::Kind::share, 0.5};
  EXPECT_EQ(points(chained_subtasks(), {}, tests), 30);
  tests[0].award = {engine::Award::Kind::points, 9};
  EXPECT_EQ(points(chained_subtasks(), {}, tests), 5);
}

TEST(GroupScores, AnAwardThatBreaksTheRulesIsAnError) {
  const auto error_of = [](const package::ScoreGroup& root, std::string_view marks,
                           engine::Award award) {
    std::vector<TestResult> tests = outcomes(marks);
    tests[0].award = award;
    try {
      engine::score(scored(1, root, package::Format::icpc_2025), {}, tests);
    } catch (const Error& error) {
      return error.message();
    }
    return std::string();
  };
  using testing::HasSubstr;
  const package::ScoreGroup bounded{.tests = {{0, 10}}};
  const package::ScoreGroup unbounded{.worth = 20, .tests = {{0, std::nullopt}}};
  EXPECT_EQ(error_of(bounded, "+", {engine::Award::Kind::points, 10}), "");
  EXPECT_THAT(error_of(bounded, "+", {engine::Award::Kind::points, 11}), HasSubstr("from 0 to 10"));
  EXPECT_THAT(error_of(bounded, "+", {engine::Award::Kind::share, 1.5}), HasSubstr("from 0 to 1"));
  EXPECT_THAT(error_of(bounded, "-", {engine::Award::Kind::points, 1}), HasSubstr("rejected"));
  EXPECT_THAT(error_of(unbounded, "+", {}), HasSubstr("no score"));
  EXPECT_THAT(error_of(unbounded, "+", {engine::Award::Kind::share, 1}), HasSubstr("no maximum"));
  EXPECT_THAT(error_of(unbounded, "+", {engine::Award::Kind::points, 21}), HasSubstr("at most 20"));
  EXPECT_THAT(error_of({.tests = {{0}}, .awards = package::ScoreGroup::Awards::refused}, "+",
                       {engine::Award::Kind::points, 1}),
              HasSubstr("passes or fails"));
}

TEST(GroupScores, SkippingSettledTestsNeverChangesTheScore) {
  package::ScoreGroup legacy{
      .groups = {group_of("a", Combine::sum, {0, 1, 2}, 1), group_of("b", Combine::mean, {3, 4}, 2),
                 group_of("c", Combine::min, {5, 6}, 4)},
      .stops_at_failure = true};
  legacy.groups[0].stops_at_failure = legacy.groups[0].is_accepted_if_any_is = true;
  for (const Problem& problem : {chained_subtasks(), scored(7, legacy)}) {
    size_t skipped = 0;
    for (unsigned failures = 0; failures < 1U << 7; ++failures) {
      std::string all;
      std::string needed;
      engine::SettledTests settled(problem, {});
      for (size_t index = 0; index < 7; ++index) {
        all += (failures >> index & 1) != 0 ? '-' : '+';
        needed += settled.contains(index) ? ' ' : all.back();
        if (needed.back() == '-') settled.add_failure(index, {});
        if (needed.back() == ' ') ++skipped;
      }
      EXPECT_EQ(points(problem, {}, outcomes(all)), points(problem, {}, outcomes(needed))) << all;
    }
    EXPECT_GT(skipped, 200U);
  }
}

}  // namespace
}  // namespace judge::test
