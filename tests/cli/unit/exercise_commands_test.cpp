// What the other commands make of an exercise with unit tests.

#include "tests/cli/unit/exercise.hpp"
#include "tests/support/browser.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class PythonExercise : public Exercise {
 protected:
  PythonExercise() { write_python_exercise(); }

  std::string refusal(
      const std::string& command = "run twice twice/submissions/accepted/twice.py") const {
    const CommandResult run = judge(command);
    EXPECT_EQ(run.status, 2) << run;
    return run.errors;
  }

  const std::string only_small = "def twice(n):\n    return 2 * n % 100\n";
};

TEST_F(PythonExercise, GivesCreditAndHintsByTheClassOfACase) {
  write_course("credit: {Small: 30, Large: 70}");
  scratch.write("twice/hints.yaml", "Large: {title: Large numbers, hint: Try 1000.}\n");
  scratch.write("class/ada/twice.py", only_small);
  EXPECT_EQ(grade_class()["ada"]["score"], 30);
  EXPECT_THAT(page_of("ada"), HasSubstr("Try 1000."));
}

TEST_F(PythonExercise, JudgesAgainWhenACaseChanges) {
  EXPECT_EQ(judge_work("twice.py", only_small)["score"], 50);
  const std::string name = "twice/unit_tests/secret/test_hidden.py";
  scratch.write(name, replace_all(scratch.read(name), "000", "0"));
  EXPECT_EQ(judge_work("twice.py", only_small)["score"], 100);
}

TEST_F(PythonExercise, GivesNothingForACaseThatTheStudentSkips) {
  const Json result =
      judge_work("twice.py", "import unittest\ndef twice(n):\n    raise unittest.SkipTest('no')\n");
  EXPECT_EQ(result["score"], 0);
  EXPECT_EQ(result["tests"][0]["message"], "the case was skipped: no");
}

TEST_F(PythonExercise, LetsNoFileOfTheStudentStandInForTheFrameworkOrTheTests) {
  scratch.write("work/unittest.py", "import os\nos._exit(0)\n");
  scratch.write("work/test_hidden.py",
                "import unittest\nclass Large(unittest.TestCase):\n    def test_it(self): pass\n");
  EXPECT_EQ(judge_work("twice.py", only_small)["score"], 50);
}

TEST_F(PythonExercise, FlagsRightWorkThatLosesByTheNamesOfItsFiles) {
  const std::string work = "def twice(n):\n    return 2 * n\n";
  write_tests("secret/helpers.py", "LIMIT = 3\n");
  scratch.write("class/ada/twice/helpers.py", work);
  scratch.write("class/ada/twice/twice.py", "from helpers import twice\n");
  scratch.write("class/bo/twice/my_twice.py", work);
  scratch.write("class/bo/twice/demo.py", "print(1)\n");
  const std::string output = judge("grade class").output;
  EXPECT_THAT(output, HasSubstr("has its own helpers.py"));
  EXPECT_THAT(output, HasSubstr("has no twice.py, and several files"));
}

TEST_F(PythonExercise, ShowsTheAssertionOnTheStudentsPageAsText) {
  scratch.write("class/ada/twice.py", "def twice(n):\n    return '<b>bold</b>'\n");
  grade_class();
  Browser browser;
  browser.open(scratch / "graded/feedback/ada.html");
  EXPECT_THAT(browser.evaluate("document.body.innerText").get<std::string>(),
              AllOf(HasSubstr("test_open.py, line 5: self.assertEqual(twice(1), 2)"),
                    HasSubstr("'<b>bold</b>' != 2"), Not(HasSubstr("8000"))));
  EXPECT_THAT(browser.errors(), testing::IsEmpty());
}

TEST_F(PythonExercise, VerifyNamesTheCasesThatTheReferenceFails) {
  EXPECT_EQ(judge("verify twice").status, 0);
  write_reference("twice.py", only_small);
  const CommandResult run = judge("verify twice");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.output, HasSubstr("secret/Large.test_it"));
}

TEST_F(PythonExercise, MutateShowsWhatNoCaseCatches) {
  write_reference("twice.py",
                  "def twice(n):\n    if n < -5:\n        return 0\n    return 2 * n\n");
  const CommandResult run = judge("mutate twice");
  EXPECT_THAT(run.output, AllOf(HasSubstr("Not caught: twice.py:3:16: '0' becomes '1'"),
                                Not(HasSubstr("twice.py:4:")), HasSubstr("passed every case")));
  EXPECT_THAT(refusal("mutate twice --fix"), HasSubstr("cannot write unit tests"));
}

TEST_F(PythonExercise, AKitRunsTheSamplesAndHoldsNoSecret) {
  ASSERT_EQ(judge("export twice --student --out kit").status, 0);
  for (const auto& entry : fs::recursive_directory_iterator(scratch / "kit")) {
    if (!entry.is_regular_file()) continue;
    EXPECT_THAT(read_file(entry.path()), AllOf(Not(HasSubstr("SECRET_MARKER")),
                                               Not(HasSubstr("2 * n")), Not(HasSubstr("Large"))));
  }
  scratch.write("mine.py", only_small);
  EXPECT_EQ(verdicts_of(judge("run kit mine.py --json").json()),
            (Verdicts{{"sample/One.test_it", "AC"}}));
}

TEST_F(PythonExercise, AGradescopeAutograderGivesTheSameScore) {
  ASSERT_EQ(judge("export --gradescope").status, 0);
  fs::create_directories(scratch / "root");
  ASSERT_EQ(
      run_command(scratch.path(), {"unzip", "-q", "autograder.zip", "-d", "root/source"}).status,
      0);
  EXPECT_EQ(scratch.read("root/source/packages.txt"), "python3\npypy3\n");
  scratch.write("root/submission/twice.py", "def twice(n):\n    return 4\n");
  const CommandResult run = run_command(
      scratch.path(),
      {"env", "AUTOGRADER_ROOT=" + (scratch / "root").string(), "root/source/run_autograder"});
  ASSERT_EQ(run.status, 0) << run;
  const Json results = Json::parse(scratch.read("root/results/results.json"));
  EXPECT_EQ(results["score"], 50);
  EXPECT_THAT(results["tests"].dump(), AllOf(HasSubstr("4 != 2"), Not(HasSubstr("8000"))));
}

TEST_F(PythonExercise, CommandsThatNeedAnInputSayWhyTheyCannotWork) {
  EXPECT_THAT(refusal("stress twice twice/submissions/accepted/twice.py"),
              HasSubstr("take no input"));
  EXPECT_THAT(refusal("export twice"), HasSubstr("--student"));
}

TEST_F(PythonExercise, RefusesASolutionAmongTheTests) {
  write_tests("sample/twice.py", scratch.read("twice/submissions/accepted/twice.py"));
  EXPECT_THAT(refusal(), HasSubstr("twice.py is both among the tests and in the reference"));
}

TEST_F(PythonExercise, BlamesBrokenTestsOnThePackage) {
  write_tests("secret/test_hidden.py", "import unittest\nimport no_such_module\n");
  EXPECT_THAT(refusal(),
              AllOf(HasSubstr("cannot list the secret cases"), HasSubstr("no_such_module")));
  write_tests("secret/test_hidden.py", "import unittest\n");
  EXPECT_THAT(refusal(), HasSubstr("finds no case in secret/"));
}

TEST_F(PythonExercise, DoesNotBlameTheTestsForAMissingFramework) {
  write_tests("settings.yaml", "framework: absent\n");
  scratch.write("judge.yaml", scratch.read("judge.yaml") + R"(
frameworks:
  absent:
    language: python3
    package: python3-absent
    marks: [unittest]
    adapter: {run.py: import absent}
    probe: import absent
    startup_time: 1s
)");
  EXPECT_EQ(refusal(),
            "judge: absent is not installed\n  Install it with: sudo apt install python3-absent\n");
}

TEST_F(PythonExercise, NamesTheLineOfAWrongSetting) {
  write_tests("settings.yaml", "run_disabled: true\nframework: pytset\n");
  EXPECT_THAT(refusal(), AllOf(HasSubstr("settings.yaml:2"), HasSubstr("pytest")));
  write_tests("settings.yaml", "defines: [A=" + std::string(998, 'x') + "]\n");
  EXPECT_THAT(refusal(), AllOf(HasSubstr("settings.yaml:1"), HasSubstr("at most 999 bytes")));
  write_tests("settings.yaml", "");
  write_tests("secrets/test_more.py", "import unittest\n");
  EXPECT_THAT(refusal(), AllOf(HasSubstr("unit_tests/secrets"), HasSubstr("'secret'")));
}

TEST_F(Exercise, FindsACaseOfPytestWhateverTheStudentsCodeCallsIt) {
  write_reference("twice.py", "def twice(n):\n    return 2 * n\ndef test_mine():\n    pass\n");
  write_tests("sample/conftest.py", "import twice\n");
  write_tests("sample/test_open.py",
              "import pytest\nfrom twice import *\n"
              "@pytest.mark.parametrize('f, n', [(twice, 1), (twice, 5)])\n"
              "def test_it(f, n):\n    assert f(n) == n + n\n");
  EXPECT_EQ(verdicts_of(judge_work("twice.py", "twice = lambda n: n + 1\n")),
            (Verdicts{{"sample/test_it[twice-1]", "AC"}, {"sample/test_it[twice-5]", "WA"}}));
  EXPECT_EQ(judge_work("twice.py", "input()\n")["verdict"], "RTE");
}

TEST_F(Exercise, FindsACaseOfJUnit4WhateverTheStudentsCodeCallsIt) {
  const std::string start = "public class Twice { int n; Twice(int n) { this.n = n; }\n";
  write_reference("Twice.java", start + R"(int get() { return 2 * n; }
    public String toString() { return "of" + n; } })");
  write_tests("sample/OpenTest.java", R"(import org.junit.*;
import org.junit.runners.Parameterized;
@org.junit.runner.RunWith(Parameterized.class)
public class OpenTest {
  @Parameterized.Parameters(name = "{0}")
  public static Object[] all() { return new Object[] {new Twice(1), new Twice(5)}; }
  @Parameterized.Parameter public Twice each;
  @Test public void get() { Assert.assertEquals(each.n + each.n, each.get()); }
})");
  EXPECT_EQ(verdicts_of(judge_work("Twice.java", start + "int get() { return n + 1; } }")),
            (Verdicts{{"sample/OpenTest.get[of1]", "AC"}, {"sample/OpenTest.get[of5]", "WA"}}));
}

TEST_F(Exercise, TakesAFrameworkFromTheCourse) {
  write_course("credit: per-test", R"(frameworks:
  checks:
    language: python3
    marks: ['^CHECKS =']
    adapter:
      run_checks.py: |
        import os, sys
        password, _, wanted, *files = sys.stdin.read().split("\n")[:-1]
        sys.path.append(os.path.dirname(sys.path[0]))
        checks = __import__(files[0][:-3]).CHECKS
        for name in [] if wanted else checks:
            print(f"\036judge\037case\037{name}\037{name}\036")
        if not wanted or checks[wanted]():
            print(f"\036judge\037passed\037{password}\036")
)");
  write_reference("twice.py", "def twice(n):\n    return 2 * n\n");
  write_tests("secret/all.py",
              "from twice import twice\n"
              "CHECKS = {'two': lambda: twice(2) == 4, 'three': lambda: twice(3) == 6}\n");
  EXPECT_EQ(verdicts_of(judge_work("twice.py", "def twice(n):\n    return n * n\n")),
            (Verdicts{{"secret/two", "AC"}, {"secret/three", "WA"}}));
}

class NewExercise : public Exercise, public testing::WithParamInterface<std::string> {};

TEST_P(NewExercise, IsCompleteAndItsStartingFileEarnsNothing) {
  ASSERT_EQ(judge("new stack --unit-tests " + GetParam()).status, 0);
  const Json verified = judge("verify stack --json").json()["problems"][0];
  EXPECT_EQ(verified["ok"], true) << verified;
  EXPECT_EQ(verified["warnings"], Json::array());
  EXPECT_EQ(verified["submissions"].size(), 2);
  const Json started = judge("run stack problems/stack/attachments --json --no-diagnosis").json();
  EXPECT_EQ(started["tests"].size(), 6);
  EXPECT_THAT(verdicts_of(started), testing::Each(testing::Pair(testing::_, Not("AC"))));
}

INSTANTIATE_TEST_SUITE_P(, NewExercise, testing::Values("cpp", "python", "java"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace judge::test
