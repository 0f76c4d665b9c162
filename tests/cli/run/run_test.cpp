#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST_F(SumProblem, ARightProgramIsAcceptedWithTheDocumentedJson) {
  const Json result = judge_source("a.c", sum_in_c);
  EXPECT_THAT(result, Is("AC"));
  EXPECT_EQ(result["schema"], 1);
  EXPECT_EQ(result["problem"], "sum");
  EXPECT_EQ(result["language"], "c");
  EXPECT_EQ(result["sandbox"], "namespaces");
  EXPECT_EQ(result["score"], 100);
  EXPECT_EQ(result["max_score"], 100);
  ASSERT_EQ(result["tests"].size(), 3U);
  EXPECT_EQ(result["tests"][0]["name"], "sample/1");
  EXPECT_GT(result["tests"][0]["memory_kib"], 0);
}

TEST_F(SumProblem, AWrongAnswerShowsTheFirstDifference) {
  scratch.write("a.c", R"(#include <stdio.h>
    int main(void) { unsigned a, b; scanf("%u %u", &a, &b); printf("%d\n", a + b); })");
  const CommandResult run = run_judge(scratch, {"run", "sum", "a.c"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.output, AllOf(HasSubstr("secret/2"), HasSubstr("line 1, token 1"),
                                HasSubstr("2000000000 2000000000"), HasSubstr("4000000000"),
                                HasSubstr("-294967296")));
}

TEST_F(SumProblem, AnEndlessLoopIsTle) {
  set_limits("time_limit: 0.1");
  EXPECT_THAT(judge_source("a.c", "int main(void) { for (;;); }"),
              Is("TLE", "100 ms of processor time"));
}

TEST_F(SumProblem, TooMuchMemoryIsMle) {
  set_limits("memory: 32");
  EXPECT_THAT(judge_source("a.py", "x = b'x' * (64 << 20)\n"), Is("MLE", "32 MiB"));
}

TEST_F(SumProblem, EndlessOutputIsOle) {
  EXPECT_THAT(judge_source("a.py", "while True: print('x' * 9999)\n"), Is("OLE", "8 MiB"));
}

TEST_F(SumProblem, ACrashIsRteAndIsExplained) {
  EXPECT_THAT(judge_source("a.c", "int main(void) { return *(volatile int*)0; }"),
              Is("RTE", "segmentation fault"));
  EXPECT_THAT(judge_source("a.py", "print(1 // 0)\n"), Is("RTE", "ZeroDivisionError"));
  EXPECT_THAT(
      judge_source(
          "a.cpp",
          "#include <array>\nint main(int n, char**) { return std::array<int, 1>().at(n); }"),
      Is("RTE", "'std::out_of_range' what():"));
}

TEST_F(SumProblem, ASyntaxErrorIsCeWithItsLine) {
  EXPECT_THAT(judge_source("a.c", "int main(void) {\n  oops\n}\n"), Is("CE", "a.c:2"));
  const Json python = judge_source("a.py", "x = 1\nprint(\n");
  EXPECT_THAT(python, Is("CE", "line 2"));
  EXPECT_EQ(python["score"], 0);
}

TEST_F(SumProblem, ABrokenCheckerIsJeWithNoScore) {
  scratch.write("sum/output_validator/check.py", "raise SystemExit(0)\n");
  const Json result = judge_source("a.py", sum_in_python);
  EXPECT_THAT(result, Is("JE", "exited with status 0"));
  EXPECT_TRUE(result["score"].is_null());
}

TEST_F(SumProblem, APackagesCheckerGetsTheProtocolsArguments) {
  scratch.write("sum/data/secret/test_group.yaml", "output_validator_args: [slack, '1']\n");
  scratch.write("sum/output_validator/check.py", R"(import sys
a, b = map(int, open(sys.argv[1]).read().split())
assert int(open(sys.argv[2]).read()) == a + b
slack = int(sys.argv[5]) if sys.argv[4:] else 0
if abs(int(input()) - a - b) <= slack: sys.exit(42)
open(sys.argv[3] + "judgemessage.txt", "w").write("too far off")
sys.exit(43)
)");
  const Json result = judge_source("a.py", "print(sum(map(int, input().split())) + 1)\n");
  EXPECT_THAT(result, Is("WA", "too far off"));
  EXPECT_EQ(result["tests"][0]["verdict"], "WA");
  EXPECT_EQ(result["tests"][1]["verdict"], "AC");
}

TEST_F(SumProblem, TheDefaultComparisonTakesItsFlagsFromThePackage) {
  set_only_test("", "Yes 1.0\n");
  EXPECT_THAT(judge_source("a.py", "print('YES  1.0')\n"), Is("AC"));
  scratch.write("sum/data/secret/1.yaml", "output_validator_args: [case_sensitive]\n");
  EXPECT_THAT(judge_file("a.py"), Is("WA"));
  scratch.write("sum/data/secret/1.yaml", "output_validator_args: [float_tolerance, '0.1']\n");
  EXPECT_THAT(judge_source("a.py", "print('Yes 1.05')\n"), Is("AC"));
}

TEST_F(SumProblem, ATestsArgumentsAndFilesReachTheProgram) {
  set_only_test("", "one two\n");
  scratch.write("sum/data/secret/1.yaml", "args: [one]\n");
  scratch.write("sum/data/secret/1.files/sub/word.txt", "two");
  EXPECT_THAT(judge_source("a.py", "import sys\nprint(sys.argv[1], open('sub/word.txt').read())\n"),
              Is("AC"));
}

TEST_F(SumProblem, TheVerdictIsTheFirstFailureInTestOrder) {
  // The first test fails last.
  scratch.write("a.py", "import time\nif input() != '1 2': raise SystemExit(1)\ntime.sleep(0.3)\n");
  const Json all = judge_file("a.py", {"--jobs", "3"});
  EXPECT_THAT(all, Is("WA"));
  EXPECT_EQ(all["tests"][2]["verdict"], "RTE");
  const Json fast = judge_file("a.py", {"--jobs", "3", "--fail-fast", "--no-cache"});
  EXPECT_THAT(fast, Is("WA"));
  EXPECT_TRUE(fast["tests"][1]["verdict"].is_null());
  EXPECT_TRUE(fast["tests"][2]["verdict"].is_null());
}

TEST_F(SumProblem, JavaIsJudged) {
  EXPECT_THAT(judge_source("Main.java", R"(public class Main {
    public static void main(String[] args) {
      java.util.Scanner in = new java.util.Scanner(System.in);
      System.out.println(in.nextLong() + in.nextLong());
    }})"),
              Is("AC"));
}

TEST_F(SumProblem, AFolderOfSourcesIsOneProgram) {
  scratch.write(
      "cpp/main.cpp",
      "#include <cstdio>\n#include \"lib/add.h\"\n"
      "int main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\", add(a, b)); }");
  scratch.write("cpp/lib/add.h", "long add(long, long);");
  scratch.write("cpp/lib/add.cpp", "long add(long a, long b) { return a + b; }");
  scratch.write("cpp/README.md", "notes");
  EXPECT_THAT(judge_file("cpp"), Is("AC"));

  scratch.write("py/adder.py", "def add(a, b): return a + b\n");
  scratch.write("py/start.py", "from adder import add\nprint(add(*map(int, input().split())))\n");
  EXPECT_THAT(judge_file("py"), Is("AC"));

  scratch.write("py/other.c", sum_in_c);
  EXPECT_THAT(judge_file("py"), Is("CE", "Python 3 and C"));
}

TEST_F(SumProblem, ACompiledProgramIsJudged) {
  scratch.write("a.c", sum_in_c);
  ASSERT_EQ(run_command(scratch.path(), {"gcc", "a.c", "-o", "program"}).status, 0);
  const Json result = judge_file("program");
  EXPECT_THAT(result, Is("AC"));
  EXPECT_EQ(result["language"], "binary");
}

TEST_F(SumProblem, AnOddFileNameIsOnlyAName) {
  for (const char* name : {"./-o x.c", "@a.c", "$(x) {out};'.c"}) {
    EXPECT_THAT(judge_source(name, sum_in_c), Is("AC")) << name;
  }
}

TEST_F(SumProblem, ALanguageCanBeAddedInJudgeYaml) {
  scratch.write("judge.yaml",
                "languages:\n  shell:\n    extensions: [.sh]\n    run: sh {program}/{main}\n");
  const Json result = judge_source("a.sh", "read a b; echo $((a + b))\n");
  EXPECT_THAT(result, Is("AC"));
  EXPECT_EQ(result["language"], "shell");
}

TEST_F(SumProblem, NeitherTheTestsNorTheHomeFolderAreVisible) {
  set_only_test("", "False False\n");
  scratch.write("home/.bashrc", "");
  const std::string source = "import os\nprint(os.path.exists('" + (scratch / "sum/data").string() +
                             "'), os.path.exists('" + (scratch / "home").string() + "'))\n";
  EXPECT_THAT(judge_source("a.py", source), Is("AC"));
}

TEST_F(SumProblem, AnOrdinaryUserCanJudge) {
  scratch.write("a.c", sum_in_c);
  const CommandResult run = run_judge_as_ordinary_user(scratch, {"run", "sum", "a.c", "--json"});
  EXPECT_THAT(run.json(), Is("AC"));
  EXPECT_EQ(run.json()["sandbox"], "namespaces");
  EXPECT_EQ(run.errors, "");
}

TEST_F(SumProblem, BadInputGetsOneMessageAndStatus2) {
  scratch.write("a.py", sum_in_python);
  scratch.write("a.xyz", "text");
  const auto complaint = [&](const std::vector<std::string>& args) {
    const CommandResult run = run_judge(scratch, args);
    EXPECT_EQ(run.status, 2) << run;
    EXPECT_EQ(run.output, "");
    return run.errors;
  };
  EXPECT_THAT(complaint({"run", "sum", "missing.c"}),
              AllOf(HasSubstr("missing.c"), HasSubstr("Check the path")));
  EXPECT_THAT(complaint({"run", "sum", "a.xyz"}), AllOf(HasSubstr("a.xyz"), HasSubstr(".cpp")));
  EXPECT_THAT(complaint({"run", "nothing", "a.py"}), HasSubstr("nothing"));
  EXPECT_THAT(complaint({"run", "sum"}), HasSubstr("SUBMISSION"));
  EXPECT_THAT(complaint({"rnu"}), HasSubstr("Did you mean 'run'?"));
  EXPECT_THAT(complaint({"run", "sum", "a.py", "--jobs", "-1"}), HasSubstr("--jobs"));
  EXPECT_THAT(complaint({"run", "sum", "a.py", "--sandbox", "landlok"}), HasSubstr("'landlock'"));
  scratch.write("sum/data/secret/3.in", "1 1\n");
  EXPECT_THAT(complaint({"run", "sum", "a.py"}), HasSubstr("3.ans"));
  scratch.write("judge.yaml", "languages:\n  python3: {time_factr: 3}\n");
  EXPECT_THAT(complaint({"run", "sum", "a.py"}),
              AllOf(HasSubstr("judge.yaml:2"), HasSubstr("'time_factor'")));
}

}  // namespace
}  // namespace judge::test
