#include "tests/cli/authoring/verify_fixture.hpp"

namespace judge::test::verified {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

TEST_F(Verify, ShowsSolutionsAgainstGroupsWithTheirScores) {
  change({metadata("type: scoring\nlimits: {time_limit: 1}\n"),
          {"data/secret", gone},
          {"data/secret/low/test_group.yaml", "max_score: 30\n"},
          {"data/secret/low/1.in", "1 9\n"},
          {"data/secret/low/1.ans", "9 1\n"},
          {"data/secret/top/test_group.yaml", "max_score: 70\n"},
          {"data/secret/top/1.in", "9 1\n"},
          {"data/secret/top/1.ans", "1 9\n"},
          {"submissions/partially_accepted/low.c", solution("a %= 9;")}});
  const std::string text = run_judge(scratch, {"verify", "p"}).output;
  EXPECT_THAT(text, ContainsRegex("Solution +sample +low +top +Score +Slowest +As filed"));
  EXPECT_THAT(text, ContainsRegex("partially_accepted/low.c +AC +AC +WA 1 +30 .* yes"));
  EXPECT_THAT(text, testing::EndsWith("p: ok\n"));
  EXPECT_EQ(verify()["submissions"][1], Json::parse(R"({
    "name": "partially_accepted/low.c", "verdict": "WA", "score": 30, "as_expected": true,
    "groups": {"sample": "AC", "secret/low": "AC", "secret/top": "WA"}})"));
}

TEST_F(Verify, SaysLoudlyWhenNothingWasConfined) {
  EXPECT_THAT(run_judge(scratch, {"verify", "p", "--sandbox", "none"}).output,
              HasSubstr("NO SANDBOX"));
}

TEST_F(Verify, ASolutionWhoseLanguageIsMissingHasNoVerdict) {
  scratch.write("judge.yaml", "languages:\n  python3: {run: [no-such-python, '{main}']}\n");
  change({{"submissions/accepted/other.py", "print(1)\n"}});
  const Json found = verify();
  EXPECT_EQ(found["ok"], true) << found;
  EXPECT_EQ(found["submissions"][0]["verdict"], nullptr);
  EXPECT_EQ(found["submissions"][0]["as_expected"], nullptr);
  EXPECT_EQ(found["submissions"][1]["as_expected"], true);
  EXPECT_EQ(found["submissions"][1]["verdict"], "AC");
}

TEST_F(Verify, OneBrokenProblemDoesNotStopTheCourse) {
  scratch.write("judge.yaml", "problems:\n  lost:\n  swap: {path: p, credit: per-test}\n");
  const CommandResult result = run_judge(scratch, {"verify"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output, HasSubstr("error: judge.yaml:2"));
  EXPECT_THAT(result.output, HasSubstr("swap: ok"));
  EXPECT_THAT(result.output, HasSubstr("2 problems: 1 error; mend lost"));
  EXPECT_EQ(run_judge(scratch, {"verify", "swop"}).status, 2);
}

TEST_F(Verify, NamesTheEdgeCaseForAMissedBoundAndThenTheOutdatedLock) {
  change({{"data/secret", gone},
          {"generators/tests.yaml", "cases:\n  - input: \"1 9\\n\"\n  - input: \"2 1\\n\"\n"}});
  ASSERT_EQ(run_judge(scratch, {"gen", "p"}).status, 0);
  const std::string missed = findings();
  const size_t start = missed.find("- edges: [");
  ASSERT_NE(start, std::string::npos) << missed;
  const std::string line = missed.substr(start, missed.find(']', start) + 1 - start);

  const std::string lock = scratch.read("p/generators/tests.lock");
  change({{"generators/tests.yaml", scratch.read("p/generators/tests.yaml") + "  " + line + "\n"}});
  EXPECT_THAT(findings(), ContainsRegex("error: p/data/secret/edge.*is not in the lock"));
  EXPECT_EQ(scratch.read("p/generators/tests.lock"), lock);
  ASSERT_EQ(run_judge(scratch, {"gen", "p"}).status, 0);
  EXPECT_EQ(findings(), "");
}

TEST_F(Verify, SaysSoWhenAnInteractorCannotBeTriedWithoutC) {
  scratch.write("judge.yaml", "languages:\n  c: {compile: [no-such-cc, '{sources}']}\n");
  change({metadata("type: interactive\nlimits: {time_limit: 1}\n"),
          {"output_validator/talk.py", "exit(43)\n"}});
  EXPECT_THAT(findings(), HasSubstr("note: the interactor was not tried on junk"));
}

TEST_F(Verify, TakesOtherFormatsAndArchives) {
  set_package(numbered_pairs({"1", "2"}));
  EXPECT_THAT(findings(), HasSubstr("warning: p: no right solution tests the answers"));
  add({{"std.py", std::string(sum_in_python)}});
  EXPECT_EQ(findings(), "note: nothing validates the inputs\n");

  set_zip("luogu.zip", {{"1.in", "1 2\n"},
                        {"1.out", "4\n"},
                        {"config.yml", ""},
                        {"std.py", std::string(sum_in_python)}});
  EXPECT_THAT(findings(), ContainsRegex("^error: luogu.zip.*std.py: .* is WA"));
}

TEST(VerifyFixtures, AreSound) {
  const Scratch scratch;
  fs::copy(source_folder() / "tests/fixtures", scratch.path(), fs::copy_options::recursive);
  const CommandResult result =
      run_judge(scratch, {"verify", "cases", "grid", "paths", "string", "tree"});
  EXPECT_THAT(result.output, testing::EndsWith("5 problems: ok\n")) << result;
}

}  // namespace
}  // namespace judge::test::verified
