// hints.yaml: what students are told about groups of secret tests.

#include "tests/cli/format_fixture.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class GroupHints : public FormatTest {
 protected:
  GroupHints() {
    set_package(numbered_pairs({"a/1", "a/2", "b/1", "b/2"}));
    add({{"hints.yaml",
          "a: {title: Small, hint: Count again.}\nb: {title: <b>Large, hint: Mind the type.}\n"}});
  }

  /// Each group as "title passed/failed/tests hint;".
  static std::string outcomes(const Json& result) {
    std::string text;
    for (const Json& group : result.value("titled_groups", Json::array())) {
      text += group["title"].get<std::string>() + " " + group["passed"].dump() + "/" +
              group["failed"].dump() + "/" + group["tests"].dump() + " " + group["hint"].dump() +
              ";";
    }
    return text;
  }

  void use_recipe() {
    set_package({{"problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 2}\n"},
                 {"submissions/accepted/sum.py", std::string(sum_in_python)},
                 {"generators/tests.yaml",
                  "groups:\n  low: [{input: 1 1, name: one}, {input: 2 1, name: two}]\n"
                  "  high: [{input: 3 1}]\n"}});
  }
};

TEST_F(GroupHints, AHintIsShownOnlyWhereCreditWasLost) {
  EXPECT_EQ(outcomes(judge(wrong_for("4"))),
            R"(Small 2/0/2 null;<b>Large 1/1/2 "Mind the type.";)");
  EXPECT_EQ(outcomes(judge()), "Small 2/0/2 null;<b>Large 2/0/2 null;");
  EXPECT_FALSE(judge("oops(").contains("titled_groups"));
}

TEST_F(GroupHints, ReachTheTerminalThePageAndGradescope) {
  scratch.write("class/ada/p.py", wrong_for("4"));
  const auto tells = AllOf(HasSubstr("Small"), HasSubstr("1 of 2 passed"),
                           HasSubstr("Hint: Mind the type."), Not(HasSubstr("Count again")));
  EXPECT_THAT(run_judge(scratch, {"run", "p", "class/ada/p.py"}).output, tells);
  const CommandResult graded = run_judge(
      scratch, {"grade", "class", "--problem", "p", "--gradescope-results", "results.json"});
  ASSERT_EQ(graded.status, 0) << graded;
  EXPECT_THAT(scratch.read("results.json"), tells);
  EXPECT_THAT(scratch.read("graded/feedback/ada.html"), AllOf(tells, HasSubstr("&lt;b&gt;Large")));
}

TEST_F(GroupHints, AProgramThatFailsEvenTheSampleIsNotSentToTheHints) {
  use_recipe();
  add({{"data/sample/1.in", "4 4\n"},
       {"data/sample/1.ans", "8\n"},
       {"hints.yaml", "high: {hint: Mind the type.}\n"}});
  EXPECT_EQ(outcomes(judge("print(0)")), "high 0/1/1 null;");
  EXPECT_EQ(outcomes(judge("print(8)")), R"(high 0/1/1 "Mind the type.";)");
}

TEST_F(GroupHints, AGroupThatWasSkippedHasNoHint) {
  scratch.write("class/ada/p.py", wrong_for("1, 4"));
  const Json results = run_judge(scratch, {"grade", "class", "--problem", "p", "--json"}).json();
  EXPECT_EQ(outcomes(results["students"][0]["problems"]["p"]),
            R"(Small 0/1/2 "Count again.";<b>Large 0/0/2 null;)");
}

TEST_F(GroupHints, PartOfATestsWorthIsLostCredit) {
  set_package(numbered_pairs({"1", "2"}));
  add({{"testlib.h", tiny_testlib},
       {"checker.cpp", halving_checker},
       {"hints.yaml", "all: {tests: '*', hint: Nearly.}\n"}});
  EXPECT_EQ(outcomes(judge(wrong_for("2"))), R"(all 1/1/2 "Nearly.";)");
}

TEST_F(GroupHints, EditingThemKeepsTheLockAndRunsNothingAgain) {
  use_recipe();
  ASSERT_EQ(run_judge(scratch, {"gen", "p"}).status, 0);
  const std::string lock = scratch.read("p/generators/tests.lock");
  // No two runs of this print the same.
  const std::string source = "import os\nprint(2 if input() == '1 1' else os.urandom(9).hex())\n";
  const Json before = judge(source);
  add({{"hints.yaml", "high: {hint: Higher.}\nfirst: {tests: low/o*, title: First, hint: No.}\n"}});
  const Json after = judge(source);
  EXPECT_EQ(outcomes(after), R"(high 0/1/1 "Higher.";First 1/0/1 null;)");
  EXPECT_EQ(after["tests"], before["tests"]);
  EXPECT_EQ(after["notes"], Json::array());
  ASSERT_EQ(run_judge(scratch, {"gen", "p"}).status, 0);
  EXPECT_EQ(scratch.read("p/generators/tests.lock"), lock);
}

TEST_F(GroupHints, AStandardPackageSaysThatItLacksThem) {
  const CommandResult exported = run_judge(scratch, {"export", "p", "--out", "standard"});
  ASSERT_EQ(exported.status, 0) << exported;
  EXPECT_THAT(exported.output + exported.errors, HasSubstr("hints.yaml is left out"));
  package = "standard";
  EXPECT_THAT(judge(), Is("AC"));
}

TEST_F(GroupHints, SlipsAreNamed) {
  use_recipe();
  add({{"hints.yaml", "hihg: {hint: Higher.}\n"}});
  EXPECT_THAT(judge(), Is("AC",
                          "hints.yaml:1:1: no group or test is called 'secret/hihg'. Did you "
                          "mean 'secret/high'?"));
  add({{"hints.yaml", "high: {hnit: Higher.}\n"}});
  EXPECT_THAT(refusal(), HasSubstr("Did you mean 'hint'?"));
  add({{"hints.yaml", "high: Higher.\n"}});
  EXPECT_THAT(refusal(), HasSubstr("Write 'title:' and 'hint:'"));
  fs::rename(scratch / "p/hints.yaml", scratch / "p/hints.yml");
  EXPECT_THAT(refusal(), HasSubstr("Name it hints.yaml"));

  use_recipe();
  add({{"generators/tests.yaml", "groups: {low: {hint: Lower., cases: [{input: 1 1}]}}\n"}});
  EXPECT_THAT(refusal(), AllOf(HasSubstr("tests.yaml:1"), HasSubstr("in hints.yaml")));
}

}  // namespace
}  // namespace judge::test
