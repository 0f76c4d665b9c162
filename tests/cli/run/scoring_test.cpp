#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

/// Packages whose every test has the number of its place as input and as answer.
class Scoring : public SumProblem {
 protected:
  Scoring() { fs::remove_all(scratch / "sum/data"); }

  void write(const std::string& name, std::string_view text) const {
    scratch.write("sum/" + name, text);
  }
  void add_tests(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      write("data/" + name + ".in", std::to_string(++count_) + "\n");
      write("data/" + name + ".ans", std::to_string(count_) + "\n");
    }
  }
  static std::string wrong_on(const std::string& places) {
    return "n = int(input())\nprint(0 if n in [" + places + "] else n)\n";
  }
  Json failing(const std::string& places) const { return judge_source("a.py", wrong_on(places)); }

  /// Tests 1; 2 and 3; 4, 5 and 6; 7.
  void write_subtasks() {
    write("problem.yaml", "problem_format_version: 2025-09\ntype: scoring\n");
    add_tests({"sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2", "secret/b/3",
               "secret/c/1"});
    write("data/secret/a/test_group.yaml", "max_score: 20\n");
    write("data/secret/b/test_group.yaml",
          "max_score: 10\nscore_aggregation: sum\nrequire_pass: secret/a\n");
    write("data/secret/c/test_group.yaml", "max_score: 20\nrequire_pass: sample\n");
    write("data/secret/test_group.yaml", "max_score: 50\n");
  }

  /// Accepts every output, and writes the output to the feedback file.
  void write_scoring_validator(const std::string& path, const std::string& file) const {
    write(path, "import sys\nopen(sys.argv[3] + '" + file + "', 'w').write(input())\nexit(42)\n");
  }

 private:
  int count_ = 0;
};

TEST_F(Scoring, GroupsAreReportedOnThePackagesScaleOrScaledByAnEntry) {
  write_subtasks();
  EXPECT_EQ(failing("")["score"], 50);
  EXPECT_EQ(failing("1")["score"], 30);
  const Json result = failing("3");
  EXPECT_EQ(result["score"], 20);
  EXPECT_EQ(result["max_score"], 50);
  EXPECT_EQ(result["groups"][4], Json::parse(R"({"name": "secret/b", "depth": 2, "score": 0,
      "max_score": 10, "unmet_need": "secret/a"})"));

  scratch.write("judge.yaml", "problems: {sum: {path: sum, points: 10}}\n");
  EXPECT_THAT(run_judge(scratch, {"run", "sum", "a.py"}).output,
              testing::AllOf(HasSubstr("0 of 10  needs secret/a"), HasSubstr("20 of 50"),
                             HasSubstr("score 4 of 10")));
  scratch.write("judge.yaml", "problems: {sum: {path: sum, points: 6, credit: per-test}}\n");
  EXPECT_EQ(failing("3")["score"], 5);
  scratch.write("judge.yaml", "problems: {sum: {path: sum, credit: all-or-nothing}}\n");
  EXPECT_EQ(failing("3")["score"], 0);
}

TEST_F(Scoring, AClassIsGradedOnThatScaleWithoutTheTestsThatCannotCount) {
  write_subtasks();
  scratch.write("class/ada/sum.py", wrong_on("2"));
  const Json grades = run_judge(scratch, {"grade", "class", "--problem", "sum", "--json"}).json();
  EXPECT_EQ(grades["problems"][0]["max_score"], 50);
  EXPECT_EQ(grades["students"][0]["total"], 20);
  EXPECT_THAT(
      scratch.read("graded/feedback/ada.html"),
      testing::AllOf(testing::ContainsRegex("secret/b[^\n]*needs secret/a[^\n]*0 of 10"),
                     testing::ContainsRegex("secret/c[^\n]*20 of 20"), HasSubstr("20 of 50")));
  Json verdicts;
  for (const Json& test : grades["students"][0]["problems"]["sum"]["tests"]) {
    verdicts.push_back(test["verdict"]);
  }
  EXPECT_EQ(verdicts, Json::parse(R"(["AC", "WA", null, null, null, null, "AC"])"));
}

TEST_F(Scoring, AValidatorGivesSharesOrPointsWithinTheRules) {
  write("problem.yaml", "problem_format_version: 2025-09\ntype: scoring\n");
  add_tests({"sample/1", "secret/1", "secret/2"});
  write_scoring_validator("output_validator/v.py", "score_multiplier.txt");
  EXPECT_EQ(judge_source("a.py", "print(0.25)")["score"], 25);
  write_scoring_validator("output_validator/v.py", "score.txt");
  EXPECT_EQ(judge_source("a.py", "print(10)")["score"], 20);
  const Json too_much = judge_source("a.py", "print(51)");
  EXPECT_THAT(too_much, Is("JE", "gave secret/1 a score of 51, which is not from 0 to 50"));
  EXPECT_EQ(too_much["score"], nullptr);

  write("data/secret/test_group.yaml", "max_score: unbounded\n");
  const Json unbounded = judge_file("a.py");
  EXPECT_EQ(unbounded["score"], 102);
  EXPECT_EQ(unbounded["max_score"], nullptr);
  scratch.write("judge.yaml", "problems: {sum: {path: sum}}\n");
  EXPECT_THAT(judge_file("a.py"), Is("JE", "the score has no maximum"));
  scratch.write("judge.yaml", "problems: {sum: {path: sum, full_score: 204}}\n");
  EXPECT_EQ(judge_file("a.py")["score"], 50);
}

TEST_F(Scoring, GroupsFromARecipeAreScored) {
  write("problem.yaml",
        "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}\n");
  write("submissions/accepted/a.py", wrong_on(""));
  write("generators/tests.yaml", R"(groups:
  a: {max_score: 30, cases: [{input: "1\n"}]}
  b: {max_score: 70, score_aggregation: sum, require_pass: a, cases: [{input: "2\n"}, {input: "3\n"}]}
)");
  EXPECT_EQ(failing("3")["score"], 65);
  EXPECT_EQ(failing("1")["score"], 0);
}

TEST_F(Scoring, LegacySubtasksInheritTheirKeysAndMayShareTests) {
  for (const char* version : {"legacy", "2023-07-draft"}) {
    write("problem.yaml", std::string("type: scoring\nproblem_format_version: ") + version);
    if (!fs::exists(scratch / "sum/data")) {
      add_tests({"sample/1", "secret/a/1", "secret/b/2"});
      fs::create_symlink("../a/1.in", scratch / "sum/data/secret/b/1.in");
      fs::create_symlink("../a/1.ans", scratch / "sum/data/secret/b/1.ans");
    }
    write("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n");
    write("data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted\naccept_score: 40\n");
    write("data/secret/a/testdata.yaml", "on_reject: break\ngrader_flags: min\n");
    write("data/secret/b/testdata.yaml", "grader_flags: avg\naccept_score: 60\nreject_score: 2\n");
    EXPECT_EQ(failing("1")["score"], 100);
    EXPECT_EQ(failing("3")["score"], 71);
    EXPECT_EQ(failing("2")["score"], 0) << "no subtask is accepted";
  }
}

TEST_F(Scoring, ALegacyGroupStopsAtItsFirstFailureAndKeepsToItsRange) {
  write("problem.yaml", "type: scoring\n");
  add_tests({"secret/1", "secret/2/1", "secret/3"});
  write("data/testdata.yaml", "grader_flags: always_accept\n");
  write("data/secret/2/testdata.yaml", "grader_flags: first_error\n");
  EXPECT_EQ(failing("")["score"], 3);
  EXPECT_EQ(failing("2")["score"], 1);
  write("data/secret/testdata.yaml", "range: 0 2\n");
  EXPECT_THAT(failing(""), Is("JE", "the group 'secret' came to 3, but may come to at most 2"));
}

TEST_F(Scoring, ACustomGraderDecidesAndItsFailureIsOurs) {
  write("problem.yaml", "type: scoring\n");
  add_tests({"secret/1", "secret/2", "secret/3"});
  write("data/secret/testdata.yaml",
        "grading: custom\ngrader_flags: 5\non_reject: continue\nrange: 0 45\n");
  write(
      "graders/square.py",
      "import sys\nn = sys.stdin.read().count('AC 1\\n')\nprint('AC', n * n * int(sys.argv[1]))\n");
  const Json result = failing("2");
  EXPECT_EQ(result["score"], 20);
  EXPECT_EQ(result["max_score"], 45);
  write("graders/square.py", "print('fine')\n");
  EXPECT_THAT(failing("2"), Is("JE", "the grader printed 'fine'"));
}

TEST_F(Scoring, WhereLessIsBetterAnEntrySaysWhatIsFullMarks) {
  write("problem.yaml", "type: scoring\nvalidation: custom score\ngrading: {objective: min}\n");
  add_tests({"secret/1", "secret/2"});
  write_scoring_validator("output_validators/v.py", "score.txt");
  EXPECT_EQ(judge_source("a.py", "print(20)")["score"], 40);
  scratch.write("class/ada/sum.py", "print(20)");
  EXPECT_THAT(run_judge(scratch, {"grade", "class", "--problem", "sum"}).errors,
              HasSubstr("a lower score is better"));
  scratch.write("judge.yaml", "problems: {sum: {path: sum, full_score: 10}}\n");
  EXPECT_EQ(judge_file("a.py")["score"], 25);
  EXPECT_EQ(judge_source("a.py", "print(1)")["score"], 100);
  EXPECT_EQ(judge_source("a.py", "exit(1)")["score"], 0);
}

}  // namespace
}  // namespace judge::test
