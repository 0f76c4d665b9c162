#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::Not;

class Icpc : public SumProblem {
 protected:
  void write(const std::string& name, std::string_view text) const {
    scratch.write("sum/" + name, text);
  }
  Json right_solution() const { return judge_source("a.py", sum_in_python); }

  /// The page and the Gradescope file of a student who hands this in.
  std::vector<std::string> feedback_on(std::string_view source) const {
    scratch.write("class/ada/sum.py", source);
    const CommandResult run = run_judge(
        scratch, {"grade", "class", "--problem", "sum", "--gradescope-results", "g.json"});
    EXPECT_EQ(run.status, 0) << run;
    return {scratch.read("graded/feedback/ada.html"), scratch.read("g.json")};
  }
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

TEST_F(Icpc, StudentsSeeTheTeamMessageAndTheTeacherTheJudgeMessage) {
  const std::string for_judges =
      "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('QJUDGEQ')\n";
  write("output_validator/v.py", for_judges + "exit(43)\n");
  EXPECT_THAT(feedback_on("print(1)"), Each(HasSubstr("QJUDGEQ")));
  write("output_validator/v.py", for_judges + R"(
is_secret = 'hush' in open(sys.argv[1]).read()
open(sys.argv[3] + 'teammessage.txt', 'w').write('QHUSHQ' if is_secret else 'QTEAMQ')
exit(43)
)");
  write("data/secret/1.in", "hush\n");
  EXPECT_THAT(feedback_on("print(1)"), Each(AllOf(HasSubstr("QTEAMQ"), Not(HasSubstr("QJUDGEQ")),
                                                  Not(HasSubstr("QHUSHQ")))));
  const Json result = judge_source("a.py", "print(1)");
  EXPECT_EQ(result["message"], "QJUDGEQ");
  EXPECT_EQ(result["tests"][0]["evidence"]["team_message"], "QTEAMQ");
}

TEST_F(Icpc, AFailedSampleIsShownAsThePackageDisplaysIt) {
  write("data/sample/1.in", "QREALQ\n");
  write("data/sample/1.ans", "QREALQ\n");
  write("data/sample/1.in.statement", "QINQ\n");
  write("data/sample/1.ans.statement", "QANSQ\n");
  write("data/sample/1.files/table.txt", "QFILEQ\n");
  write("data/sample/1.yaml", "hint: QHINTQ\ndescription: QREALQ\nargs: [QARGQ]\n");
  write("data/secret/1.yaml", "hint: QREALQ\n");
  EXPECT_THAT(feedback_on("pass"),
              Each(AllOf(HasSubstr("QINQ"), HasSubstr("QANSQ"), HasSubstr("QHINTQ"),
                         HasSubstr("QFILEQ"), HasSubstr("QARGQ"), Not(HasSubstr("QREALQ")))));
  // The result now comes from the store, and what is displayed must not.
  fs::remove(scratch / "sum/data/sample/1.ans.statement");
  write("data/sample/1.out", "QOUTQ\n");
  EXPECT_THAT(feedback_on("pass"), Each(AllOf(HasSubstr("QOUTQ"), Not(HasSubstr("QREALQ")))));
}

TEST_F(Icpc, AnInteractorsFilesAreNeverShown) {
  write_sum_problem(scratch, "type: interactive\n");
  write("output_validator/v.py", "print('QASKEDQ', flush=True)\ninput()\nexit(43)\n");
  write("data/sample/1.in", "QREALQ\n");
  write("data/sample/1.ans", "QREALQ\n");
  EXPECT_THAT(feedback_on("input()\nprint(1)"),
              Each(AllOf(HasSubstr("QASKEDQ"), Not(HasSubstr("QREALQ")))));
  write("data/sample/1.interaction", "<QEXAMPLEQ\n>1\n");
  write("data/sample/2.interaction", "<QLONEQ\n>1\n");
  EXPECT_THAT(feedback_on("input()\nprint(1)"), Each(HasSubstr("QEXAMPLEQ")));
  write("statement/problem.en.md", "Guess.\n");
  ASSERT_EQ(run_judge(scratch, {"export", "sum", "--html"}).status, 0);
  EXPECT_THAT(scratch.read("sum.html"),
              AllOf(HasSubstr("QEXAMPLEQ"), HasSubstr("QLONEQ"), Not(HasSubstr("QREALQ"))));
}

TEST_F(Icpc, AnOutputValidatorRunsAmongTheSubmittedAndIncludedFiles) {
  const std::string cheat = "# eval\n" + std::string(sum_in_python);
  write("include/default/rule.txt", "eval");
  write("output_validator/v.py", R"(import glob, random
own = [open(name).read() for name in glob.glob('*.py') if name != 'v.py']
exit(42 if len(own) == 1 and open('rule.txt').read() not in own[0] else 43)
)");
  EXPECT_THAT(right_solution(), Is("AC"));
  EXPECT_THAT(judge_source("a.py", cheat), Is("WA"));
  write_sum_problem(scratch, "type: interactive\n");
  EXPECT_THAT(judge_source("a.py", "pass"), Is("AC"));
  EXPECT_THAT(judge_source("a.py", "# eval"), Is("WA"));
  write_sum_problem(scratch);
  write("output_validator/run", "#!/bin/sh\nexec python3 v.py\n");
  EXPECT_THAT(right_solution(), Is("AC"));
  EXPECT_THAT(judge_source("random.py", "# eval\nimport sys\nif not sys.stdin.read(): exit(42)\n"),
              Is("WA"));
}

TEST_F(Icpc, VerifyGivesInputValidatorsTheTestsFilesAndSearchesWholeMessages) {
  write_sum_problem(scratch,
                    "uuid: 3f2b8c1e-7a4d-4e9b-b1c2-0d5e6f7a8b9c\nlimits: {time_limit: 2}\n");
  write("statement/problem.en.md", "Add.\n");
  set_only_test("20 22\n", "42\n");
  write("data/secret/1.files/table.txt", "fine");
  write("data/invalid_input/test_group.yaml", "description: These have no table.\n");
  write("data/invalid_input/1.in", "1 2\n");
  write("input_validators/v.py", "exit(42 if open('table.txt').read() == 'fine' else 43)\n");
  write("output_validator/v.py", R"(import sys
open(sys.argv[3] + 'judgemessage.txt', 'w').write('x' * 5000 + '\nfar\ndown')
open(sys.argv[3] + 'teammessage.txt', 'w').write('for the team')
exit(42 if sys.stdin.read().split() == open(sys.argv[2]).read().split() else 43)
)");
  write("submissions/accepted/a.py", sum_in_python);
  write("submissions/wrong_answer/b.py", "print(0)");
  const auto errors = [&] {
    return run_judge(scratch, {"verify", "sum", "--json"}).json()["problems"][0]["errors"].dump();
  };
  write("submissions/submissions.yaml", "wrong_answer/b.py: {message: \"far\\ndown\"}\n");
  EXPECT_EQ(errors(), "[]");
  write("submissions/submissions.yaml", "wrong_answer/b.py: {message: for the team}\n");
  write("data/secret/1.files/table.txt", "bad");
  EXPECT_THAT(errors(), AllOf(HasSubstr("does the checker say"), HasSubstr("v.py rejects it")));
}

TEST_F(Icpc, ALanguageWithALibraryIsThePlainLanguageOrAJudgeError) {
  write_sum_problem(scratch, "languages: [python3numpy, cgmp]\n");
  write("include/python3numpy/given.py", "");
  EXPECT_THAT(judge_source("a.py", "import given\n" + std::string(sum_in_python)), Is("AC"));
  EXPECT_THAT(judge_source("a.c", sum_in_c), Is("AC"));
  EXPECT_THAT(judge_source("a.c", "int main(void) {"), Is("CE"));
  EXPECT_THAT(judge_source("a.cpp", sum_in_c), Is("CE", "does not allow C++"));
  // Even where GMP is installed, nothing links it.
  EXPECT_THAT(judge_source("a.c", "#include <gmp.h>\n" + std::string(sum_in_c)), Is("JE", "cgmp"));
  EXPECT_THAT(judge_source("a.py", "import numpy\n" + std::string(sum_in_python)),
              testing::AnyOf(Is("AC"), Is("JE", "python3numpy")));
  write_sum_problem(scratch, "languages: [c, python2]\n");
  EXPECT_THAT(right_solution(), Is("JE", "python2"));
  write_sum_problem(scratch, "languages: [kotlin]\n");
  EXPECT_THAT(right_solution(), Is("JE", "kotlin"));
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
