#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Prompts : public SumProblem {
 protected:
  static constexpr std::string_view polite =
      "a, b = map(int, input('Enter 2 numbers: ').split())\nprint('The sum is', a + b)\n";

  void set_course(const std::string& top, const std::string& entry = "") const {
    scratch.write("judge.yaml", top + "\nproblems: {sum: {path: sum, " + entry + "}}\n");
  }

  /// A Python program that reads a and b, and prints this f-string.
  static std::string printing(const std::string& text) {
    return "a, b = map(int, input().split())\nprint(f'" + text + "')\n";
  }

  Json grade() const {
    const CommandResult run = run_judge(scratch, {"grade", "class", "--json"});
    EXPECT_EQ(run.status, 0) << run;
    return run.json();
  }

  std::string page_of(const std::string& student) const {
    return scratch.read("graded/feedback/" + student + ".html");
  }
};

TEST_F(Prompts, BeginnersProgramsPassInFourLanguages) {
  set_course("prompts: ignore");
  EXPECT_THAT(judge_source("sum.py", polite), Is("AC"));
  EXPECT_THAT(judge_source("sum.c", R"(#include <stdio.h>
int main(void) {
  long a, b;
  printf("Give 2 numbers below 10000000000\n");
  while (scanf("%ld %ld", &a, &b) != 2) printf("Again\n");
  printf("Sum=%ld", a + b);
})"),
              Is("AC"));
  EXPECT_THAT(judge_source("sum.cpp", R"(#include <iostream>
int main() {
  long sum = 0;
  for (long i = 1, n; i <= 2; ++i, sum += n) { std::cout << "Number " << i << ": "; std::cin >> n; }
  std::cout << "The sum is " << sum << ".\nBye\n";
})"),
              Is("AC"));
  EXPECT_THAT(judge_source("Sum.java", R"(public class Sum {
  public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.print("Two numbers please");
    System.out.println(in.nextLong() + in.nextLong());
  }
})"),
              Is("AC"));
}

TEST_F(Prompts, AWrongAnswerIsNamedAndNotItsLabel) {
  set_course("", "prompts: Ignore");
  const Json result = judge_source("sum.py", printing("The sum is {a - b}"));
  EXPECT_THAT(result,
              Is("WA", "without prompts and labels, line 1, token 1: expected '3', found '-1'"));
  EXPECT_THAT(judge_source("sum.py", printing("It is {a - b} or {a + b}")), Is("WA"));
}

TEST_F(Prompts, AProblemMayOverruleTheCourseAndABadRuleIsRefused) {
  set_course("prompts: ignore", "prompts: wrong");
  EXPECT_THAT(judge_source("sum.py", polite),
              Is("WA", "On sample/1 these were extra: 'Enter 2 numbers:', 'The sum is'."));
  set_course("prompts: yes");
  EXPECT_THAT(run_judge(scratch, {"run", "sum", "sum.py"}).errors,
              AllOf(HasSubstr("judge.yaml:1"), HasSubstr("unknown rule for prompts 'yes'")));
}

TEST_F(Prompts, ACheckerThatCrashesOnWordsGetsOnlyTheAnswers) {
  set_course("prompts: ignore");
  scratch.write("sum/output_validator/check.py",
                "import sys\nexit(42 if int(input()) >= int(open(sys.argv[2]).read()) else 43)\n");
  EXPECT_THAT(judge_source("sum.py", printing("At most: {a + b + 1}")), Is("AC"));
  EXPECT_THAT(judge_source("sum.py", printing("At most: {a + b - 1}")), Is("WA"));
}

TEST_F(Prompts, ANewTestCanShowThatALabelWasAnAnswer) {
  set_course("prompts: ignore");
  const std::string both = printing("{a + b} overflow");
  EXPECT_THAT(judge_source("sum.py", both), Is("AC"));
  scratch.write("sum/data/secret/3.in", "9000000000 9000000000\n");
  scratch.write("sum/data/secret/3.ans", "overflow\n");
  EXPECT_EQ(judge_source("sum.py", both)["tests"][0]["verdict"], "WA");
}

TEST_F(Prompts, TheTeacherIsToldWhoWouldPassAndWhyTheMarkThenChanges) {
  set_course("");
  scratch.write("class/ada/sum.py", polite);
  scratch.write("class/bo/sum.py", printing("The sum of {a} and {b} is {a + b}"));
  scratch.write("class/cy/sum.py", printing("The sum is {(a + b) % 1000}"));
  scratch.write("class/dee/sum.py", sum_in_python);
  const Json doubts = grade()["needs_a_look"];
  ASSERT_EQ(doubts.size(), 2) << doubts.dump(1);
  EXPECT_THAT(doubts[0].dump(), AllOf(HasSubstr("ada"), HasSubstr("would pass every test"),
                                      HasSubstr("prompts: ignore")));
  EXPECT_THAT(doubts[1].dump(), AllOf(HasSubstr("bo"), HasSubstr("The sum of 1 and 2 is 3")));
  EXPECT_THAT(page_of("ada"), AllOf(HasSubstr("The answers are right"), HasSubstr("were extra")));
  EXPECT_THAT(page_of("cy"), HasSubstr("Some answers are right"));

  set_course("prompts: ignore");
  const Json after = grade();
  EXPECT_EQ(after["needs_a_look"], Json::array({doubts[1]}));
  ASSERT_EQ(after["changes"].size(), 1);
  EXPECT_EQ(after["changes"][0]["reasons"][0], "sum: prompts are now ignored (was WA, now AC)");
}

TEST_F(Prompts, NoWordFromASecretTestReachesTheStudent) {
  set_course("");
  fs::remove_all(scratch / "sum/data/sample");
  scratch.write("class/ada/sum.py",
                "a, b = map(int, input('Two numbers? ').split())\nprint(f'For {a}: {a + b}')\n");
  EXPECT_THAT(grade()["needs_a_look"].dump(), HasSubstr("For 20:"));
  EXPECT_THAT(page_of("ada"),
              AllOf(HasSubstr("Even with no input it prints"), Not(HasSubstr("For 20"))));
}

TEST_F(Prompts, StressFindsTheMistakeBehindTheLabels) {
  scratch.write("sum/generators/input.yaml", "input:\n  - {a: 0..10^10, b: 0..10^10}\n");
  scratch.write("sum/submissions/accepted/sum.c", sum_in_c);
  scratch.write("polite.py", polite);
  scratch.write("wrong.py", printing("The sum is {a + b + (a == 0)}"));
  const auto stress = [&](const std::string& file) {
    return run_judge(scratch, {"stress", "sum", file, "--runs", "12"});
  };
  EXPECT_THAT(stress("polite.py").output, HasSubstr("these are extra: 'Enter 2 numbers:'"));
  set_course("prompts: ignore");
  EXPECT_EQ(stress("polite.py").status, 0);
  EXPECT_THAT(stress("wrong.py").output, HasSubstr("expected '0', found '1'"));
}

TEST_F(Prompts, AKitKeepsTheRuleAndAPackageSaysThatItCannot) {
  set_course("prompts: ignore");
  scratch.write("sum/statement/problem.en.md", "Add.\n");
  for (const char* kit : {"kit", "kit.zip"}) {
    ASSERT_EQ(run_judge(scratch, {"export", "sum", "--student", "--out", kit}).status, 0);
  }
  const CommandResult exported = run_judge(scratch, {"export", "sum"});
  EXPECT_THAT(exported.output + exported.errors, HasSubstr("'prompts: ignore' is left out"));
  fs::remove(scratch / "judge.yaml");
  scratch.write("polite.py", polite);
  for (const char* kit : {"kit", "kit.zip"}) {
    const CommandResult run = run_judge(scratch, {"run", kit, "polite.py"});
    EXPECT_EQ(run.status, 0) << run;
  }
}

TEST_F(Prompts, TheTeacherIsToldWhoPassesOnlyByLetterCase) {
  set_course("");
  set_only_test("1 2\n", "YES\n");
  scratch.write("class/ada/sum.py", "print('YES')\n");
  scratch.write("class/bo/sum.py", "print('yes')\n");
  const Json graded = grade();
  EXPECT_EQ(graded["students"][1]["total"], 100);
  ASSERT_EQ(graded["needs_a_look"].size(), 1);
  EXPECT_THAT(graded["needs_a_look"][0].dump(),
              AllOf(HasSubstr("bo/sum.py"), HasSubstr("expected 'YES', found 'yes'"),
                    HasSubstr("case_sensitive")));
  EXPECT_THAT(page_of("bo"), Not(HasSubstr("YES")));
}

TEST_F(Prompts, AGuessAtTheAnswersGivesACountAndBothKindsOfOutputButNoScore) {
  set_course("prompts: ignore", "credit: per-test");
  scratch.write("class/ada/sum.py", printing("{a} + {b} = {a + b + (a == 1)}"));
  EXPECT_THAT(grade()["needs_a_look"].dump(),
              AllOf(HasSubstr("right answer on at least"), Not(HasSubstr("would score")),
                    HasSubstr("was not found on sample/1, where it prints '1 + 2 = 4'")));
}

TEST_F(Prompts, TheTeacherIsToldWhoFailsOnlyByExitStatus) {
  set_course("prompts: ignore");
  scratch.write("class/ada/sum.py", std::string(polite) + "input('Press Enter to exit')\n");
  scratch.write("class/bo/sum.py", printing("{a - b}") + "exit(1)\n");
  const Json graded = grade();
  EXPECT_EQ(graded["students"][0]["total"], 0);
  ASSERT_EQ(graded["needs_a_look"].size(), 1);
  EXPECT_THAT(graded["needs_a_look"][0].dump(),
              AllOf(HasSubstr("ada/sum.py"), HasSubstr("on every test, but does not end with")));
}

TEST_F(Prompts, TheTeacherIsToldWhoFailsOnlyByLetterCase) {
  set_course("");
  set_only_test("1 2\n", "YES 3\n");
  scratch.write("sum/data/test_group.yaml", "output_validator_args: [case_sensitive]\n");
  scratch.write("class/ada/sum.py", "print('Yes 3')\n");
  scratch.write("class/bo/sum.py", "print('Yes 4')\n");
  const Json graded = grade();
  EXPECT_EQ(graded["students"][0]["total"], 0);
  ASSERT_EQ(graded["needs_a_look"].size(), 1);
  EXPECT_THAT(graded["needs_a_look"][0].dump(),
              AllOf(HasSubstr("ada/sum.py"), HasSubstr("on every test, but for letter case")));
}

TEST_F(Prompts, ANewProblemMindsLetterCase) {
  ASSERT_EQ(run_judge(scratch, {"new", "fresh"}).status, 0);
  scratch.write("fresh/data/sample/1.ans", "YES\n");
  scratch.write("lower.py", "print('yes')\n");
  const CommandResult run = run_judge(scratch, {"run", "fresh", "lower.py", "--fail-fast"});
  EXPECT_THAT(run.output, HasSubstr("letter case matters")) << run;
}

}  // namespace
}  // namespace judge::test
