// Faults in a package, or changes to it, must never become a student's verdict.

#include <fstream>

#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using namespace std::string_literals;

using PackageFaults = SumProblem;

TEST_F(PackageFaults, TestDataFromWindowsJudgesLikeCleanData) {
  scratch.write("length.py",
                "import sys\nprint(len(sys.stdin.buffer.readline().rstrip(b'\\n')))\n");
  for (const std::string end : {"\r\n", "\r"}) {
    set_only_test("abc" + end, "3" + end);
    EXPECT_THAT(judge_file("length.py"), Is("AC", "data/secret/1.in"));
  }
  for (const std::string& answer : {"\xFF\xFE\x33\0\n\0"s, "\xEF\xBB\xBF\x33\n"s}) {
    set_only_test("abc\n", answer);
    EXPECT_THAT(judge_file("length.py"), Is("AC", "data/secret/1.ans"));
  }
}

TEST_F(PackageFaults, InfinitiesAndHugeIntegersAreComparedExactly) {
  scratch.write("echo.py", "print(input())\n");
  const auto verdict = [&](const std::string& answer, const std::string& output, bool tolerant) {
    set_only_test(output, answer);
    if (tolerant)
      scratch.write("sum/data/secret/1.yaml", "output_validator_args: [float_tolerance, '1e-6']\n");
    return judge_file("echo.py")["verdict"];
  };
  EXPECT_EQ(verdict("inf", "0", true), "WA");
  EXPECT_EQ(verdict("inf", "-inf", true), "WA");
  EXPECT_EQ(verdict("1.5", "nan", true), "WA");
  EXPECT_EQ(verdict("inf", "inf", true), "AC");
  EXPECT_EQ(verdict("9223372036854775808", "9223372036854775809", false), "WA");
}

TEST_F(PackageFaults, ABrokenCheckerLeavesTheGradeBlank) {
  set_limits("validation_time: 1");
  scratch.write("class/ada/sum.py", sum_in_python);
  for (const auto& [checker, cause] : {std::pair{"int main(void) { oops }", "does not compile"},
                                       {"int main(void) { __builtin_abort(); }", "SIGABRT"},
                                       {"int main(void) { for (;;); }", "processor time"},
                                       {"int main(void) { return 0; }", "status 0"}}) {
    scratch.write("sum/output_validator/check.c", checker);
    const CommandResult run = run_judge(scratch, {"grade", "class", "--problem", "sum", "--json"});
    EXPECT_EQ(run.status, 2) << run;
    const Json student = run.json()["students"][0];
    EXPECT_THAT(student["problems"]["sum"], Is("JE", cause));
    EXPECT_TRUE(student["total"].is_null());
  }
}

TEST_F(PackageFaults, AJudgeErrorIsNotRemembered) {
  // The checker's outcome changes although nothing that is hashed does.
  fs::permissions(scratch.path(), fs::perms::all);
  const fs::path status = scratch.write("switch/status", "0");
  scratch.write("judge.yaml",
                "languages:\n  python3: {folders: ['" + status.parent_path().string() + "']}\n");
  scratch.write("sum/output_validator/check.py",
                "exit(int(open('" + status.string() + "').read()))\n");
  EXPECT_THAT(judge_source("a.c", sum_in_c), Is("JE"));
  std::ofstream(status) << 42;
  EXPECT_THAT(judge_file("a.c"), Is("AC"));
  std::ofstream(status) << 43;
  EXPECT_THAT(judge_file("a.c"), Is("AC")) << "a verdict is remembered";
}

TEST_F(PackageFaults, ACheckerThatRunsOutOfMemoryIsJeAndNeverAc) {
  set_limits("validation_memory: 64");
  scratch.write("sum/output_validator/check.py",
                "import sys\nlines = [[x] for x in sys.stdin]\nexit(42)\n");
  EXPECT_THAT(judge_source("a.py", "while True: print('\\n' * 9999)\n"), Is("OLE"));
  EXPECT_THAT(judge_source("a.py", "print('\\n' * 8_000_000)\n"), Is("JE", "memory"));
}

TEST_F(PackageFaults, EveryEditReachesTheNextRun) {
  set_only_test("20 22\n", "42\n");
  scratch.write("work/value.h", "#define VALUE 41\n");
  scratch.write("work/main.c",
                "#include <stdio.h>\n#include <time.h>\n#include \"value.h\"\n"
                "int main(void) { while (clock() < 100000); printf(\"%d\", VALUE); }");
  scratch.write("sum/output_validator/check.c",
                "#include \"status.h\"\nint main(void) { return STATUS; }");
  const auto expect_verdict = [&](const char* verdict) {
    EXPECT_THAT(judge_file("work"), Is(verdict));
    EXPECT_THAT(judge_file("work", {"--no-cache"}), Is(verdict));
  };
  scratch.write("sum/output_validator/status.h", "#define STATUS 43\n");
  expect_verdict("WA");
  scratch.write("sum/output_validator/status.h", "#define STATUS 42\n");
  expect_verdict("AC");
  fs::remove_all(scratch / "sum/output_validator");
  expect_verdict("WA");
  scratch.write("work/value.h", "#define VALUE 42\n");
  expect_verdict("AC");
  scratch.write("sum/data/secret/1.ans", "43\n");
  expect_verdict("WA");
  scratch.write("sum/problem.yaml",
                "problem_format_version: 2025-09\nlimits: {time_limit: 0.05}\n");
  expect_verdict("TLE");
}

TEST_F(PackageFaults, AnswersInsideAToolchainsFolderAreRefused) {
  scratch.write("judge.yaml",
                "languages:\n  python3: {folders: ['" + (scratch / "sum").string() + "']}\n");
  EXPECT_THAT(judge_source("a.py", sum_in_python), Is("JE", "submissions could read this"));
}

TEST_F(PackageFaults, AMisspeltFlagIsOneErrorWithItsLine) {
  scratch.write("class/ada/sum.py", sum_in_python);
  scratch.write("sum/data/secret/test_group.yaml", "\noutput_validator_args: [float_tolerence, 1]");
  const CommandResult run = run_judge(scratch, {"grade", "class", "--problem", "sum"});
  EXPECT_EQ(run.status, 2);
  EXPECT_EQ(run.output, "");
  EXPECT_EQ(run.errors,
            "judge: sum/data/secret/test_group.yaml:2:24: unknown comparison flag "
            "'float_tolerence'\n  Did you mean 'float_tolerance'?\n");
}

TEST_F(PackageFaults, ABrokenCheckerIsExplainedOnce) {
  using testing::AllOf, testing::HasSubstr, testing::Not;
  scratch.write("a.py", sum_in_python);
  scratch.write("sum/output_validator/check.py", "1 / 0\n");
  const std::string crash = run_judge(scratch, {"run", "sum", "a.py"}).output;
  EXPECT_THAT(crash, AllOf(HasSubstr("status 1: ZeroDivisionError"), Not(HasSubstr("slowest"))));
  EXPECT_EQ(crash.find("ZeroDivisionError"), crash.rfind("ZeroDivisionError"));
  scratch.write("sum/output_validator/check.py", "if oops\n");
  EXPECT_THAT(run_judge(scratch, {"run", "sum", "a.py"}).output,
              AllOf(HasSubstr("if oops"), HasSubstr("Correct the package.")));
}

TEST_F(PackageFaults, CtrlCSaysThatNothingIsLostAndEndsByTheSignal) {
  scratch.write("class/ada/sum.py", "import time\ntime.sleep(60)\n");
  set_limits("time_limit: 30");
  // The results folder is made just before grading starts.
  scratch.write("press.py", R"(
import os, signal, subprocess, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)
judge = subprocess.Popen([sys.argv[1], *"grade class --problem sum --cache-dir cache".split()])
while not os.path.exists("graded") and judge.poll() is None: time.sleep(0.01)
judge.send_signal(signal.SIGINT)
print(judge.wait())
)");
  const CommandResult run = run_command(scratch.path(), {"python3", "press.py", judge_path()});
  EXPECT_EQ(run.output, "-2\n");
  EXPECT_EQ(run.errors, "Interrupted. Nothing is lost: run the command again to go on.\n");
}

}  // namespace
}  // namespace judge::test
