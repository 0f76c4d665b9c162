#include "authoring/verify/expected.hpp"

#include <gmock/gmock.h>

#include "engine/time_limit.hpp"
#include "package/load.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using enum Verdict;
using TimeBound = package::Expectation::TimeBound;

/// Reads the expectations of a package's only solution.
class Expected : public testing::Test {
 protected:
  void file(const std::string& name, const std::string& rules = "", std::string_view source = "") {
    const Scratch package;
    package.write("problem.yaml", "type: scoring\nproblem_format_version: " + version);
    package.write("submissions/" + name, source);
    package.write("submissions/submissions.yaml", rules);
    expectations = package::load_problem({.path = package.path()}, {}).solutions.at(0).expectations;
  }

  std::vector<std::string> faults(Verdict sample, Verdict small, Verdict large) const {
    const SubmissionResult result{
        .verdict = wa,
        .score = 30,
        .max_score = 100,
        .groups = {{"data", 0, 30, 100}, {"secret/small", 2, 30, 30}},
        .tests = {{.name = "sample/1", .verdict = sample, .judge_message = "tidy"},
                  {.name = "secret/small/1", .verdict = small},
                  {.name = "secret/large/1", .verdict = large}}};
    return authoring::unmet_expectations(expectations, result).faults;
  }

  std::string version = "2025-09";
  std::vector<package::Expectation> expectations;
};

TEST_F(Expected, AFolderPermitsAndRequiresVerdictsByVersion) {
  file("accepted/a.py");
  EXPECT_THAT(faults(ac, ac, ac), IsEmpty());
  EXPECT_THAT(faults(ac, wa, wa),
              ElementsAre("secret/small/1 is WA, but the folder accepted permits only AC"));
  EXPECT_THAT(authoring::unmet_expectations({}, {.verdict = ce, .message = "oops"}).faults,
              ElementsAre("it is CE: oops"));
  file("run_time_error/a.py");
  EXPECT_THAT(faults(ac, ac, mle), IsEmpty());
  file("time_limit_exceeded/a.py");
  EXPECT_THAT(faults(ac, ac, ac),
              ElementsAre("no test is TLE, which the folder time_limit_exceeded requires"));
  EXPECT_THAT(faults(ac, wa, tle), ElementsAre(HasSubstr("permits only AC or TLE")));
  version = "legacy";
  file("time_limit_exceeded/a.py");
  EXPECT_THAT(faults(ac, wa, tle), IsEmpty());
  file("partially_accepted/a.py");
  EXPECT_EQ(expectations.at(0).score, package::Expectation::Score::partial);
  EXPECT_THAT(faults(ac, ac, wa), IsEmpty());
}

TEST_F(Expected, AFoldersNameOverridesItsRuleAndAPatternAddsOne) {
  file("wrong_answer/a.py", "wrong_answer: {permitted: [AC, WA, TLE]}");
  EXPECT_THAT(faults(ac, wa, tle), IsEmpty());
  EXPECT_THAT(faults(ac, ac, tle), ElementsAre(HasSubstr("which submissions.yaml:1 requires")));
  EXPECT_EQ(expectations.at(0).time_bound, TimeBound::none);
  file("wrong_answer/a.py", "wrong_answer/*: {permitted: [AC, WA, TLE]}");
  EXPECT_THAT(faults(ac, wa, tle), ElementsAre(HasSubstr("the folder wrong_answer permits")));
  file("accepted/a.py", "accepted: {use_for_time_limit: false}");
  EXPECT_EQ(expectations.at(0).time_bound, TimeBound::none);
}

TEST_F(Expected, RulesMayCoverSomeTestsAndAskForScoresAndMessages) {
  file("slow/a.py", R"(slow/{a,b}.py:
  score: [20, 40]
  message: tid
  "{sample,secret/sm*}": {permitted: [AC]}
  secret/small: {score: 30}
  secret/large: {required: [TLE]}
)");
  EXPECT_THAT(faults(ac, ac, tle), IsEmpty());
  EXPECT_THAT(faults(ac, tle, ac),
              ElementsAre(HasSubstr("secret/small/1 is TLE, but submissions.yaml:4"),
                          HasSubstr("no test of secret/large is TLE")));
  EXPECT_EQ(expectations.back().time_bound, TimeBound::upper);
  file("slow/a.py", "slow: {score: 31, message: Tidy, secret/huge: {required: [TLE]}}");
  EXPECT_THAT(faults(ac, ac, tle),
              ElementsAre(HasSubstr("say 'Tidy'"), HasSubstr("it scores 30, but"),
                          HasSubstr("secret/huge, which matches no test")));
  EXPECT_THAT(error_of([&] { file("slow/a.py", "slow: {permited: [AC]}"); }),
              HasSubstr("Did you mean 'permitted'?"));
  EXPECT_THAT(error_of([&] { file("slow/a.py", "slow: {required: [MLE]}"); }),
              HasSubstr("unknown verdict 'MLE'"));
}

TEST_F(Expected, ASourceMayListItsResultsOutsideTheClassicFolders) {
  const std::string_view source = "/* @EXPECTED_RESULTS@: Timelimit, RUN-ERROR */\n";
  file("mixed/a.c", "", source);
  EXPECT_THAT(faults(ac, rte, tle), IsEmpty());
  EXPECT_THAT(faults(ac, ac, ac), ElementsAre(HasSubstr("@EXPECTED_RESULTS@ requires")));
  file("accepted/a.c", "", source);
  EXPECT_THAT(faults(ac, ac, ac), IsEmpty());
}

TEST(TimeLimit, TheLimitIsTheLeastMultipleThatLeavesTheMargin) {
  using std::chrono::milliseconds;
  const auto limit_for = [](int slowest, const package::TimeRule& rule) {
    const std::vector<engine::SolutionTime> times = {{.time = milliseconds(slowest)}, {}};
    return engine::propose_time_limit(rule, times).value_or(engine::TimeProposal()).limit;
  };
  EXPECT_EQ(limit_for(0, {}), milliseconds(1000));
  EXPECT_EQ(limit_for(500, {}), milliseconds(1000));
  EXPECT_EQ(limit_for(501, {}), milliseconds(2000));
  EXPECT_EQ(limit_for(130, {.above_accepted = 5, .resolution = milliseconds(250)}),
            milliseconds(750));

  const engine::SolutionTime near{
      .solution = "near", .time = milliseconds(1499), .bound = TimeBound::upper};
  const engine::SolutionTime far{
      .solution = "far", .time = milliseconds(1500), .bound = TimeBound::upper};
  EXPECT_FALSE(engine::propose_time_limit({}, {near}));
  EXPECT_THAT(
      engine::propose_time_limit({}, {{}, near, far}).value_or(engine::TimeProposal()).too_fast,
      ElementsAre(testing::Field(&engine::SolutionTime::solution, "near")));
}

}  // namespace
}  // namespace judge::test
