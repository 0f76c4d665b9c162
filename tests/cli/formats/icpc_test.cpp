#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

class Icpc : public SumProblem {
 protected:
  void write(const std::string& name, std::string_view text) const {
    scratch.write("sum/" + name, text);
  }
  Json right_solution() const { return judge_source("a.py", sum_in_python); }
};

TEST_F(Icpc, LegacyFlagsFollowThoseOfProblemYamlAndTheLastToleranceWins) {
  const std::string_view near = "print(sum(map(int, input().split())) + 0.25)\n";
  write("problem.yaml", "validator_flags: float_tolerance 1e-12\n");
  EXPECT_THAT(judge_source("a.py", near), Is("WA"));
  write("data/testdata.yaml", "output_validator_flags: float_absolute_tolerance 0.5\n");
  EXPECT_THAT(judge_source("a.py", near), Is("AC"));
}

TEST_F(Icpc, EveryLegacyOutputValidatorMustAccept) {
  write("problem.yaml", "validation: custom\nvalidator_flags: 42\n");
  write("output_validators/a/run", "#!/bin/sh\nexit $4\n");
  write("output_validators/b.py", "exit(42 if int(input()) > 0 else 43)\n");
  write("input_validators/bounds.ctd", "INT(1, 2)\n");
  EXPECT_THAT(judge_source("a.py", "print(7)"), Is("AC", "bounds.ctd is not run"));
  EXPECT_THAT(judge_source("a.py", "print(-7)"), Is("WA"));
}

TEST_F(Icpc, AnInteractiveValidatorTalksWithTheSolutionInEitherVersion) {
  const std::string_view validator = R"(import sys
print(open(sys.argv[1]).read(), end="", flush=True)
exit(42 if input() == open(sys.argv[2]).read().strip() else 43)
)";
  write("problem.yaml", "validation: custom interactive\n");
  write("output_validators/v.py", validator);
  EXPECT_THAT(right_solution(), Is("AC"));
  fs::rename(scratch / "sum/output_validators", scratch / "sum/output_validator");
  write_sum_problem(scratch, "type: interactive\n");
  EXPECT_THAT(right_solution(), Is("AC"));
  EXPECT_THAT(judge_source("a.py", "input()\nprint(3)"), Is("WA"));
}

TEST_F(Icpc, AMultiPassValidatorHasAsManyPassesAsThePackageStates) {
  write("output_validator/v.py", R"(import sys
n = int(input())
if n < 44: open(sys.argv[3] + "nextpass.in", "w").write(f"{n} 1\n")
exit(42)
)");
  write_sum_problem(scratch, "type: multi-pass\nlimits: {validation_passes: 3}\n");
  set_only_test("20 22\n", "");
  EXPECT_THAT(right_solution(), Is("AC"));
  write("problem.yaml", "problem_format_version: 2025-09\ntype: multi-pass\n");
  EXPECT_THAT(right_solution(), Is("JE"));
}

TEST_F(Icpc, AValidatorSeesTheFilesThatASolutionMayWrite) {
  write_sum_problem(scratch, "allow_file_writing: true\n");
  write("output_validator/v.py", "import os\nexit(42 if os.path.exists('made.txt') else 43)\n");
  EXPECT_THAT(judge_source("a.py", "open('made.txt', 'w').write('x')"), Is("AC"));
  EXPECT_THAT(right_solution(), Is("WA"));
}

TEST_F(Icpc, ABrokenDriverIsNotTheStudentsFault) {
  write("include/python3/__main__.py", "from solution import add\nprint(add(1, 2)\n");
  EXPECT_THAT(judge_source("a.py", "def add(a, b): return a + b\n"),
              Is("JE", "the problem's own code does not compile"));
  EXPECT_THAT(run_judge(scratch, {"stress", "sum", "a.py"}).output,
              HasSubstr("the problem's own code does not compile"));

  set_limits("time_limit: 1");
  const std::string_view add = "long add(long a, long b) { return a + b; }\n";
  write("submissions/accepted/add.c", add);
  write("include/c/driver.c", "long add(long, long);\nint main(void) { return add(0, 0) }\n");
  EXPECT_THAT(judge_source("a.c", add), Is("JE", "even with accepted/add.c"));
  write("include/c/driver.c", "long add(long, long);\nint main(void) { return add(0, 0); }\n");
  EXPECT_THAT(judge_source("a.c", "long sum(void) { return 0; }\n"), Is("CE"));
}

TEST_F(Icpc, ATimeLimitComesFromTheFirstPlaceThatStatesOne) {
  const auto limit = [&] { return right_solution()["time_limit_ms"]; };
  EXPECT_EQ(limit(), 1000);
  scratch.write("judge.yaml", "limits: {time: 2s}\n");
  write("submissions/accepted/a.py", sum_in_python);
  EXPECT_EQ(limit(), 2000);
  write("domjudge-problem.ini", "; a comment\r\nname = Sum\r\ntimelimit='3'\r\n");
  EXPECT_EQ(limit(), 3000);
  write(".timelimit", "4.5\n");
  EXPECT_EQ(limit(), 4500);
  set_limits("time_limit: 5");
  EXPECT_EQ(limit(), 5000);
  scratch.write("judge.yaml", "problems: {sum: {path: sum, limits: {time: 6s, memory: 99MiB}}}\n");
  EXPECT_EQ(limit(), 6000);
  EXPECT_EQ(right_solution()["memory_limit_kib"], 99 * 1024);
}

TEST_F(Icpc, AnInferredTimeLimitIsSaidAndStaysTheSame) {
  set_only_test("20 22\n", "42\n");
  write("problem.yaml", "limits: {time_multiplier: 20}\n");
  write("submissions/accepted/busy.py",
        "import time\nwhile time.process_time() < 0.11: pass\nprint(42)\n");
  write("submissions/accepted/other.unknown", "?");
  const Json first = right_solution();
  EXPECT_THAT(first, Is("AC", "that accepted/busy.py takes on secret/1, rounded up (1 other"));
  EXPECT_GE(first["time_limit_ms"], 3000);
  EXPECT_EQ(first["memory_limit_kib"], 1024 * 1024);
  EXPECT_EQ(right_solution()["notes"], first["notes"]);
  write("submissions/accepted/busy.py", sum_in_python);
  EXPECT_NE(right_solution()["notes"], first["notes"]);
}

}  // namespace
}  // namespace judge::test
