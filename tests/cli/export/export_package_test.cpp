#include "tests/cli/export/export_fixture.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST_F(Exported, EveryFiledSolutionOfABundledProblemKeepsItsVerdictAndScore) {
  fs::copy(source_folder() / "problems/truncbin", scratch / "p", fs::copy_options::recursive);
  fs::remove(scratch / "p/generators/tests.lock");
  fs::remove_all(scratch / "p/data/secret");
  add({{"generators/tests.yaml", "cases: [{input: \"3\\n\"}, {input: \"4\\n\"}, {random: 2}]\n"}});
  scratch.write("judge.yaml", "problems:\n  p: {path: p, points: 100, credit: per-test}\n");
  std::vector<std::string> solutions;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(scratch / "p/submissions")) {
    const fs::path& file = entry.path();
    if (file.has_extension() && file.extension() != ".yaml") solutions.push_back(file);
  }
  const std::vector<std::string> own = results_on("p", solutions);
  for (const std::string format : {"2025-09", "legacy"}) {
    ASSERT_EQ(export_as("--format=" + format).status, 0);
    EXPECT_EQ(results_on("out", solutions), own) << format;
  }
  EXPECT_EQ(scratch.read("out/.timelimit"), "1\n");
  EXPECT_THAT(scratch.read("out/problem_statement/problem.en.tex"), HasSubstr("\\section*{Input}"));
  for (const char* name :
       {"output_validators/validator/judge_checker.hpp", "input_validators/from_schema.cpp",
        "submissions/partially_accepted/no_offset.c"}) {
    EXPECT_TRUE(fs::exists(scratch / "out" / name)) << name;
  }
}

TEST_F(Exported, TheSameProblemGivesTheSameZipAndNothingIsReplaced) {
  set_icpc(modern_head, {"sample/1", "secret/1"});
  ASSERT_EQ(export_as("--format=2025-09", "a.zip").status, 0);
  fs::last_write_time(scratch / "p/data/secret/1.in", fs::file_time_type());
  ASSERT_EQ(export_as("--format=2025-09", "b.zip").status, 0);
  EXPECT_EQ(scratch.read("a.zip"), scratch.read("b.zip"));
  EXPECT_THAT(results_on("a.zip", {"p/submissions/accepted/sum.py"}),
              testing::ElementsAre("AC 100/100"));

  scratch.write("export/p/notes.txt", "mine");
  EXPECT_THAT(run_judge(scratch, {"export", "p"}).errors,
              HasSubstr("export/p: this exists already"));
  EXPECT_EQ(list_folder(scratch / "export/p").size(), 1U);
  EXPECT_THAT(export_as("--format=legasy").errors, HasSubstr("Did you mean 'legacy'?"));
}

TEST_F(Exported, GroupsKeepTheirPointsAndWhatTheyNeed) {
  set_icpc(std::string(modern_head) + "type: scoring\n",
           {"sample/1", "secret/a/1", "secret/b/1", "secret/b/2", "secret/c/1", "secret/c/2",
            "secret/c/3"});
  add({{"data/secret/a/test_group.yaml", "max_score: 20\nrequire_pass: sample\n"},
       {"data/secret/b/test_group.yaml", "max_score: 30\nrequire_pass: secret/a\n"},
       {"data/secret/c/test_group.yaml", "max_score: 50\nscore_aggregation: sum\n"}});
  expect_same_results({"1", "2", "4", "5, 7"});
}

TEST_F(Exported, CreditBecomesGroupsWithWholePoints) {
  set_icpc(modern_head, {"sample/1", "secret/a/1", "secret/b/1", "secret/c/1"});
  scratch.write("judge.yaml",
                "problems:\n  p: {path: p, points: 30, credit: {secret/a: 1, secret/c: 2}}\n");
  expect_same_results({"1", "2", "3", "4"});
  scratch.write("judge.yaml",
                "problems:\n  p: {path: p, points: 10, credit: {secret/a: 1, secret/c: 2}}\n");
  EXPECT_THAT(export_as("--format=2025-09").output, HasSubstr("Scores are 3 times the problem's"));
  EXPECT_THAT(scratch.read("out/data/secret/3-c/test_group.yaml"), HasSubstr("max_score: 20\n"));
}

TEST_F(Exported, LegacyGradingIsTranslatedWhereItCanBe) {
  set_icpc("type: scoring\n", {"sample/1", "secret/a/1", "secret/a/2", "secret/b/1"});
  add({{".timelimit", "2\n"},
       {"data/sample/testdata.yaml", "accept_score: 0\n"},
       {"data/secret/testdata.yaml", "on_reject: continue\ngrader_flags: accept_if_any_accepted\n"},
       {"data/secret/a/testdata.yaml", "grader_flags: min\naccept_score: 40\n"},
       {"data/secret/b/testdata.yaml", "grader_flags: min\naccept_score: 60\n"}});
  add({{"input_validators/pair.ctd", "INT(1, 9) SPACE INT(10, 10) NEWLINE\n"}});
  expect_same_results({"1", "3", "4"});
  EXPECT_TRUE(fs::exists(scratch / "out/input_validators/pair.ctd"));
  add({{"data/secret/testdata.yaml", "on_reject: continue\ngrader_flags: max always_accept\n"}});
  EXPECT_THAT(export_as("--format=2025-09").errors, HasSubstr("cannot score as this package does"));
  expect_same_results({"4"}, {"legacy"});
}

TEST_F(Exported, ATestlibCheckerKeepsItsPartialPoints) {
  set_polygon("", "");
  expect_same_results({"2", "3, 4"});
}

TEST_F(Exported, ATestlibInteractorStillTalks) {
  set_polygon(R"(<interactor><source path="files/talk.py" type="python.3"/></interactor>)",
              R"(<group name="b" points-policy="complete-group">
                 <dependencies><dependency group="z"/></dependencies></group>)");
  expect_same_results({"2", "4"}, {"2025-09"});
  EXPECT_THAT(export_as("--format=legacy").errors, HasSubstr("different checker arguments"));
  add({{"files/check.c", "int main(void) { return 0; }\n"}});
  expect_same_results({"2"}, {"legacy"});
}

TEST_F(Exported, AFolderOfPairsKeepsItsOrderAndItsComparison) {
  set_package(numbered_pairs({"9", "10"}));
  add({{"config.yml", "9.in: {score: 30}\n10.in: {score: 70}\n"}});
  expect_same_results({"1", "2"});
  package = "out";
  EXPECT_THAT(judge("print(sum(map(int, input().split())), ' \\n')"), Is("AC"));
  EXPECT_THAT(judge("print('', sum(map(int, input().split())))"), Is("WA", "line 1 differs"));
}

TEST_F(Exported, WhatTheFormatCannotSayIsRefusedAndNothingIsWritten) {
  set_icpc(std::string(modern_head) + "type: multi-pass\n", {"secret/1"});
  add({{"output_validator/check.py", "exit(42)\n"}});
  EXPECT_THAT(
      export_as("--format=legacy").errors,
      AllOf(HasSubstr("cannot run a solution in several passes"), HasSubstr("--format 2025-09")));
  set_icpc(modern_head, {"secret/1"});
  scratch.write("judge.yaml", "problems:\n  p: {path: p, files: {input: a.in, output: a.out}}\n");
  EXPECT_THAT(export_as("--format=2025-09").errors, HasSubstr("named files"));
  EXPECT_FALSE(fs::exists(scratch / "out"));
}

TEST_F(Exported, TheValidatorIsToldEachTestsGroup) {
  set_icpc(modern_head, {});
  add({{"generators/input.yaml", "input:\n  - {a: 1..1000, b: 1..1000}\n"},
       {"generators/tests.yaml",
        "groups:\n  small:\n    bounds: {a: ..9}\n    cases: [{random: 2}]\n"
        "  wide:\n    cases: [{random: 2}]\n"}});
  ASSERT_EQ(export_as("--format=2025-09").status, 0);
  EXPECT_EQ(scratch.read("out/data/secret/small/test_group.yaml"),
            "input_validator_args: [\"--group\", \"small\"]\n");
  EXPECT_THAT(scratch.read("out/input_validators/from_schema.cpp"),
              AllOf(HasSubstr("a_.numbers(1, 9).read();"), HasSubstr("group == \"small\"")));
  EXPECT_THAT(scratch.read("out/data/secret/wide/test_group.yaml"), Not(HasSubstr("--group")));
}

TEST_F(Exported, TestsAndStatementsGoOutConvertedFromTheStatedEncoding) {
  set_icpc(modern_head, {"sample/1"});
  add({{"data/sample/1.ans", "\xC4\xC1\n"}, {"statement/problem.en.md", "\xCE\xC5\xD4\n"}});
  scratch.write("judge.yaml", "encoding: KOI8-R\n");
  ASSERT_EQ(export_as("--student").status, 0);
  EXPECT_EQ(scratch.read("out/data/sample/1.ans"), "да\n");
  EXPECT_THAT(scratch.read("out/statement.html"), AllOf(HasSubstr("да"), HasSubstr("нет")));
}

TEST_F(Exported, APracticeKitGivesHintsAndNoScore) {
  set_icpc(modern_head, {"sample/1", "secret/1"});
  add({{"data/sample/1.yaml", "hint: Add them.\n"}, {"data/secret/1.yaml", "hint: Hush.\n"}});
  EXPECT_FALSE(judge().contains("samples_only"));
  ASSERT_EQ(export_as("--format=legacy").status, 0);
  EXPECT_EQ(scratch.read("out/data/secret/1.hint"), "Hush.");
  ASSERT_EQ(export_as("--student").status, 0);
  EXPECT_EQ(run_command(scratch.path(), {"grep", "-r", "Hush", "out"}).status, 1);
  package = "out";
  const Json result = judge();
  EXPECT_EQ(result["samples_only"], true);
  EXPECT_EQ(result["score"], 100);
  EXPECT_THAT(run_judge(scratch, {"run", "out", "mine.py"}).output,
              AllOf(HasSubstr("only the samples were run"), Not(HasSubstr("of 100"))));
  scratch.write("wrong.py", wrong_for("1"));
  EXPECT_THAT(run_judge(scratch, {"run", "out", "wrong.py"}).output,
              AllOf(HasSubstr("Hint: Add them."), Not(HasSubstr("of 100"))));
}

TEST_F(Exported, HydrosRoundingAndStatedScoresSurvive) {
  set_package(numbered_pairs({"1", "2", "3"}));
  add({{"config.yaml", "checker_type: testlib\nchecker: check.cpp\n"},
       {"testlib.h", tiny_testlib},
       {"check.cpp",
        "int unix, requires;\n" + replace_all(halving_checker, "far off", "score(7)")}});
  const std::string near = scratch.write("near.py", wrong_for("1, 2"));
  const std::string far = scratch.write("far.py", "print(0)");
  EXPECT_THAT(results_on(package, {near, far}), testing::ElementsAre("AC 66/100", "WA 21/100"));
  ASSERT_EQ(export_as("--format=2025-09").status, 0);
  EXPECT_THAT(results_on("out", {near, far}), testing::ElementsAre("AC 66/100", "AC 21/100"));
}

TEST_F(Exported, APracticeKitJudgesAndHoldsNoSecret) {
  set_icpc(modern_head, {"sample/1"});
  add({{"generators/input.yaml", "input:\n  - {a: 1..10^9, b: 1..10^9}\n"},
       {"generators/tests.yaml", "seed: 918273645\ncases:\n  - input: \"555444333 1\\n\"\n"},
       {"submissions/accepted/sum.py", "# unmentionable\n" + std::string(sum_in_python)},
       {"statement/problem.en.md", "Print the solution of $a+b$.\n"},
       {"statement/solution.tex", "unmentionable"},
       {"solution/solution.en.md", "unmentionable"}});
  const CommandResult run = export_as("--student");
  ASSERT_EQ(run.status, 0) << run;
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(scratch / "out")) {
    const fs::path& file = entry.path();
    if (fs::is_regular_file(file)) names.push_back(file.lexically_relative(scratch / "out"));
  }
  EXPECT_THAT(names, testing::UnorderedElementsAre("problem.yaml", "statement.html",
                                                   "statement/problem.en.md", "data/sample/1.in",
                                                   "data/sample/1.ans"));
  const std::string secrets = "918273645|55544433|unmentionable";
  EXPECT_EQ(run_command(scratch.path(), {"grep", "-rE", secrets, "p/data"}).status, 0);
  EXPECT_EQ(run_command(scratch.path(), {"grep", "-rE", secrets, "out"}).status, 1);
  package = "out";
  EXPECT_THAT(judge(), Is("AC"));
  EXPECT_THAT(judge(wrong_for("1")), Is("WA"));
}

TEST_F(Exported, ACheckerThatGivesPointsThroughOurHeaderIsKnownToScore) {
  set_icpc("problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}\n",
           {"sample/1", "secret/2"});
  add({{"output_validator/checker.cpp", R"(#include "judge_checker.hpp"
void give_points(jc::Test& test) { test.set_score(7); }
)"}});
  EXPECT_THAT(export_as("--format=legacy").errors, HasSubstr("take this checker's scores"));
}

}  // namespace
}  // namespace judge::test
