#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "tests/support/browser.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// The problem "echo" asks for the number that it is given. Test 1 has the longest input, and
/// test 8 the shortest.
class GiveUp : public testing::Test {
 protected:
  GiveUp() {
    scratch.write("echo/problem.yaml",
                  "problem_format_version: 2025-09\nname: Echo\nlimits: {time_limit: 0.1}\n");
    for (size_t test = 1; test <= 8; ++test) {
      write_test(fmt::format("{}/{}", test > 4 ? "small" : "large", test), 9 - test);
    }
    set_course("give_up_after: 2");
  }

  void write_test(const std::string& name, size_t length) const {
    const std::string input = fmt::format("{}{}\n", length, std::string(length, ' '));
    scratch.write("echo/data/secret/" + name + ".in", input);
    scratch.write("echo/data/secret/" + name + ".ans", input);
  }
  void set_course(const std::string& top, const std::string& entry = "credit: per-test") const {
    scratch.write("judge.yaml", top + "\nproblems:\n  echo: {path: echo, " + entry + "}\n");
  }
  /// A right program, but for what `fault` does first with the number n.
  void write_program(const std::string& path, const std::string& fault) const {
    scratch.write(path + "/echo.c",
                  "#include <stdio.h>\n#include <time.h>\n#include <unistd.h>\n"
                  "int main(void) {\n  volatile int n;\n  scanf(\"%d\", (int*)&n);\n  " +
                      fault + "\n  printf(\"%d\\n\", n);\n}\n");
  }
  CommandResult judge(const std::string& words) const {
    return run_judge(scratch, split_words(words));
  }
  Json run(const std::string& options = "") const {
    return judge("run echo class/ada --json --no-diagnosis " + options).json();
  }
  Json grade(const std::string& options = "") const {
    const CommandResult graded = judge("grade class --json --no-diagnosis " + options);
    EXPECT_EQ(graded.status, 0) << graded;
    return graded.json();
  }
  static Json result_of(const Json& grading, size_t student = 0) {
    return grading["students"][student]["problems"]["echo"];
  }
  /// A letter for each test, from the shortest input to the longest.
  static std::string letters_of(const Json& result) {
    std::string letters;
    for (const Json& test : result.at("tests")) {
      letters.insert(0, 1, test["verdict"].is_null() ? '-' : test["verdict"].get<std::string>()[0]);
    }
    return letters;
  }

  Scratch scratch;
};

TEST_F(GiveUp, GoesBySizeWhateverTheJobsAndTheCache) {
  write_program("class/ada", "while (n == 2 || n == 4 || n == 5) {}");
  for (const char* options : {"--jobs 1 --no-cache", "--jobs 4 --no-cache"}) {
    const Json result = run(options);
    EXPECT_EQ(letters_of(result), "ATATT---") << options;
    EXPECT_EQ(result["score"], 25);
    EXPECT_EQ(result["gave_up"], Json({{"after", 2}, {"tests_not_run", 3}}));
  }
  const Json in_full = run("--in-full");
  EXPECT_EQ(letters_of(in_full), "ATATTAAA");
  EXPECT_FALSE(in_full.contains("gave_up"));
  EXPECT_EQ(letters_of(run()), "ATATT---");
  EXPECT_EQ(letters_of(result_of(grade())), "ATATT---");
  set_course("give_up_after: 2", "credit: per-test, give_up_after: never");
  EXPECT_EQ(letters_of(run()), "ATATTAAA");
  set_course("", "credit: per-test, give_up_after: 1");
  EXPECT_EQ(letters_of(run()), "AT------");
}

TEST_F(GiveUp, GivesTheSameScoreWhereGradingSkipsTests) {
  set_course("give_up_after: 2", "credit: {small: 30, large: 70}");
  write_program("class/ada", "while (n == 3 || n == 4) {}");
  EXPECT_EQ(run()["score"], 0);
  const Json graded = result_of(grade());
  EXPECT_EQ(graded["score"], 0);
  EXPECT_EQ(letters_of(graded), "--TT----");
  EXPECT_EQ(run("--in-full")["score"], 70);

  set_course("give_up_after: 2", "credit: all-or-nothing");
  EXPECT_EQ(grade()["needs_a_look"].at(0)["may_change_mark"], false);
}

TEST_F(GiveUp, IsListedForAnAttemptThatLosesByIt) {
  write_program("first", "while (n <= 2) {}");
  write_program("second", "if (n > 2) n = 0;");
  scratch.write("class/ada_101_9001_echo.c", scratch.read("first/echo.c"));
  scratch.write("class/ada_101_9002_echo-1.c", scratch.read("second/echo.c"));
  const Json grading = grade("--attempt best");
  EXPECT_EQ(grading["students"][0]["total"], 25);
  EXPECT_THAT(grading["needs_a_look"].dump(), HasSubstr("ran out of time on 2 tests in a row"));
}

TEST_F(GiveUp, IsShownToBothAndAnOverrideUndoesIt) {
  write_program("class/ada", "while (n <= 2) {}");
  write_program("class/bo", "while (n <= 2) {}");
  write_program("class/cy", "");
  const Json first = grade("--jobs 2");
  EXPECT_EQ(first["problems"][0]["give_up_after"], 2);
  EXPECT_EQ(first["students"][0]["total"], 0);
  const std::string line = R"(- {student: "ada", problem: "echo", in_full: true})";

  Browser browser;
  const auto text_of = [&](const std::string& page) {
    browser.open(scratch / "graded" / page);
    return browser.evaluate("document.body.innerText").get<std::string>();
  };
  EXPECT_THAT(text_of("feedback/ada.html"),
              AllOf(HasSubstr("ran out of time on 2 tests in a row, so 6 more tests"),
                    HasSubstr("6 not run"), Not(HasSubstr("could no longer change the mark"))));
  EXPECT_THAT(text_of("index.html"), AllOf(HasSubstr("given up after timeouts"), HasSubstr(line)));
  EXPECT_THAT(browser.errors(), testing::IsEmpty());

  ASSERT_EQ(judge("grade class --no-diagnosis --shard 1/1").status, 0);
  EXPECT_EQ(result_of(judge("merge graded --json").json()).at("gave_up")["tests_not_run"], 6);
  scratch.write("overrides.yaml", line + "\n");
  EXPECT_THAT(judge("merge graded").errors, HasSubstr("Grade it again"));

  const Json second = grade();
  EXPECT_EQ(second["students"][0]["total"], 75);
  EXPECT_EQ(second["students"][1]["total"], 0);
  EXPECT_EQ(second["needs_a_look"].size(), 1);
  EXPECT_THAT(second["changes"].dump(), HasSubstr("no longer given up after 2 timeouts"));
  fs::remove(scratch / "overrides.yaml");
  scratch.write("sheet.csv", "student,in_full\nbo,x\n");
  const Json third = grade("--overrides sheet.csv");
  EXPECT_EQ(third["students"][1]["total"], 75);
  EXPECT_THAT(third["changes"][0].dump(), HasSubstr("now given up after 2 timeouts"));
}

TEST_F(GiveUp, GivesASleeperThatWakesTheVerdictsOfAFullWait) {
  set_course("give_up_after: 5");
  // Test 2 works for most of its limit, and test 3 sleeps for most of its time.
  write_program("class/ada",
                "if (n == 1 || n == 5) pause();\n"
                "  while (n == 2 && clock() < CLOCKS_PER_SEC / 100 * 7) {}\n"
                "  if (n == 3) usleep(500000);\n"
                "  while (n == 4) {}");
  const Json result = run("--jobs 1");
  EXPECT_EQ(letters_of(result), "TAATTAAA");
  EXPECT_THAT(result["tests"][4].value("message", ""), HasSubstr("processor time"));
}

TEST_F(GiveUp, DoesNotApplyToUnitTestsOrToAPackagesOwnSolutions) {
  write_program("echo/submissions/accepted", "");
  write_program("echo/submissions/time_limit_exceeded", "while (n <= 2) {}\n  if (n == 8) n = 0;");
  EXPECT_THAT(judge("verify echo").output, HasSubstr("WA"));

  scratch.write("judge.yaml",
                "give_up_after: 1\nproblems:\n"
                "  unit: {path: unit, credit: per-test, limits: {time: 200ms}}\n");
  scratch.write("unit/submissions/accepted/unit.py", "def f(n):\n    return n\n");
  scratch.write("unit/unit_tests/secret/test_f.py",
                "import unittest\nfrom unit import f\nclass F(unittest.TestCase):\n"
                "    def test_1(self): self.assertEqual(f(1), 1)\n"
                "    def test_2(self): self.assertEqual(f(2), 2)\n");
  scratch.write("unit.py", "def f(n):\n    while n == 1: pass\n    return n\n");
  EXPECT_EQ(judge("run unit unit.py --json --no-diagnosis").json()["score"], 50);
}

TEST_F(GiveUp, IsNamedWhenItIsMissedEvenWithoutATerminal) {
  for (size_t test = 10; test < 14; ++test) write_test(fmt::format("large/{}", test), test);
  write_program("class/ada", "for (;;) {}");
  EXPECT_EQ(judge("grade class --no-diagnosis --no-cache").errors, "");
  set_course("");
  EXPECT_THAT(judge("grade class --no-diagnosis").errors, HasSubstr("'give_up_after: 5'"));
  // Stored timeouts cost nothing.
  EXPECT_EQ(judge("grade class --no-diagnosis").errors, "");
}

TEST_F(GiveUp, GoesToGradescopeAndIsWrittenByInit) {
  write_program("class/ada", "for (;;) {}");
  grade("--gradescope-results gradescope.json");
  EXPECT_THAT(scratch.read("gradescope.json"), HasSubstr("2 tests in a row"));
  ASSERT_EQ(judge("export --gradescope --out autograder.zip").status, 0);
  EXPECT_THAT(
      run_command(scratch.path(), {"unzip", "-p", "autograder.zip", "course/judge.yaml"}).output,
      HasSubstr("give_up_after: 2"));
  ASSERT_EQ(judge("init new").status, 0);
  EXPECT_THAT(scratch.read("new/judge.yaml"), HasSubstr("\ngive_up_after: 5"));
}

TEST_F(GiveUp, RefusesWhatIsNoCount) {
  write_program("class/ada", "");
  for (const std::string value : {"0", "-1", "2.5", "5s", "true", "[5]"}) {
    set_course("give_up_after: " + value);
    EXPECT_THAT(judge("grade class").errors,
                AllOf(HasSubstr("judge.yaml:1"), HasSubstr("a whole number above 0")))
        << value;
  }
}

}  // namespace
}  // namespace judge::test
