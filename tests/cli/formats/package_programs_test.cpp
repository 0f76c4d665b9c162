// What an ICPC package may add to programs: included files, constants and scripts.

#include "base/strings.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using PackagePrograms = SumProblem;

constexpr std::string_view adding_driver = R"(#include <stdio.h>
long add(long, long);
int main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\n", add(a, b)); }
)";
constexpr std::string_view add_in_c = "long add(long a, long b) { return a + b; }\n";

TEST_F(PackagePrograms, ADriverIsCompiledWithTheSubmissionAndCannotBeBypassed) {
  set_limits("code: 0.1");
  scratch.write("sum/include/c/driver.c", adding_driver);
  EXPECT_THAT(judge_source("a.c", add_in_c), Is("AC")) << "included code does not count";
  EXPECT_THAT(judge_source("b.c", std::string(add_in_c) + "int main(void) {}"),
              Is("AC", "main function in b.c was set aside"));
  EXPECT_THAT(judge_source("c.c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }"), Is("CE"));
  EXPECT_THAT(judge_source("driver.c", add_in_c), Is("CE", "driver.c was replaced"));
  EXPECT_THAT(judge_source("a.py", sum_in_python), Is("AC")) << "other languages get nothing";
  scratch.write("sum/include/c/driver.c", "#include \"solution.c\"\n" + std::string(adding_driver));
  EXPECT_THAT(judge_file("a.c"), Is("AC"));
  scratch.write("sum/include/c/driver.c", "int main(void) {}");
  EXPECT_THAT(judge_file("a.c"), Is("WA"));
}

TEST_F(PackagePrograms, ADriverStartsAPythonOrJavaProgram) {
  scratch.write("sum/include/python3/__main__.py",
                "from solution import add\nprint(add(*map(int, input().split())))\n");
  EXPECT_THAT(judge_source("Sum.py", "def add(a, b): return a + b\n"), Is("AC"));
  EXPECT_THAT(judge_source("main.py", "def add(a, b) return a + b\n"), Is("CE", "SyntaxError"));
  set_only_test("", "3\n");
  scratch.write("sum/include/java/Main.java",
                "public class Main { public static void main(String[] args) {\n"
                "System.out.println(Adder.add(1, 2)); } }");
  EXPECT_THAT(judge_source("sum.java",
                           "public class Adder { static int add(int a, int b) { return a + b; }\n"
                           "public static void main(String[] args) {} }"),
              Is("AC"));
}

TEST_F(PackagePrograms, TheWorkingFolderHoldsOwnIncludedAndTestFilesInThatOrder) {
  set_only_test("", "own default language test\n");
  for (const std::string& name : split_words("a b c d/x")) scratch.write("work/" + name, "own ");
  for (const std::string& name : split_words("b c"))
    scratch.write("sum/include/default/" + name, "default ");
  scratch.write("sum/include/c/c", "language ");
  scratch.write("sum/data/secret/1.files/d", "test");
  scratch.write("work/main.c", R"(#include <stdio.h>
int main(void) {
  for (char name[] = "a"; *name < 'e'; ++*name) {
    FILE* file = fopen(name, "r");
    for (int c; (c = getc(file)) != EOF;) putchar(c);
  }
})");
  EXPECT_THAT(judge_file("work"), Is("AC"));
  scratch.write("sum/include/default/b", "edited ");
  EXPECT_THAT(judge_file("work"), Is("WA", "edited"));
  scratch.write("work/a", "changed ");
  EXPECT_THAT(judge_file("work"), Is("WA", "changed"));
}

TEST_F(PackagePrograms, ConstantsReachThePackagesProgramsButNoStudents) {
  const auto set_constant = [&](const std::string& value) {
    write_sum_problem(scratch, "constants: {k: " + value + ", ok: {value: 42}}\n");
    set_only_test("", "7\n");
  };
  set_constant("7");
  scratch.write("sum/include/python3/lib.py", "K = {{k}}\n");
  EXPECT_THAT(judge_source("a.py", "import lib\nprint(lib.K)\n"), Is("AC"));
  EXPECT_THAT(judge_source("sum/submissions/accepted/b.py", "print('{{k}}')\n"), Is("AC"));
  EXPECT_THAT(judge_source("b.py", "print('{{k}}')\n"), Is("WA"));
  set_constant("8");
  EXPECT_THAT(judge_file("a.py"), Is("WA"));
  scratch.write("sum/output_validator/v.py", "exit({{ok.value}} if input() == '{{k}}' else 43)\n");
  EXPECT_THAT(judge_file("a.py"), Is("AC"));
}

TEST_F(PackagePrograms, GeneratedAnswersFollowTheDriverAndTheConstants) {
  scratch.write("sum/generators/tests.yaml", "cases: [{generator: make.sh 5, name: x}]");
  scratch.write("sum/generators/make.sh", "echo $1\n");
  scratch.write("sum/input_validators/v/run", "[ $(cat) -le {{k}} ] && exit 42\n");
  scratch.write("sum/include/python3/main.py", "import solution\nprint(solution.f(), {{k}})\n");
  scratch.write("sum/submissions/accepted/ok.py", "def f(): return input()\n");
  for (const std::string& value : split_words("5 6")) {
    scratch.write("sum/problem.yaml", "problem_format_version: 2025-09\nconstants:\n  k: " + value);
    fs::remove_all(scratch / "sum/data");
    const CommandResult run = run_judge(scratch, {"gen", "sum"});
    EXPECT_EQ(run.output, "sum: 1 test, 2 files written\n") << run;
    EXPECT_EQ(scratch.read("sum/data/secret/x.ans"), "5 " + value + "\n");
  }
}

TEST_F(PackagePrograms, ACheckerMayBringBuildAndRunScripts) {
  set_only_test("20 22\n", "42\n");
  scratch.write("a.py", sum_in_python);
  scratch.write("sum/output_validator/status.c", "int main(void) { return STATUS; }");
  scratch.write("sum/output_validator/build", "#!/bin/sh\r\ncc -DSTATUS=42 status.c -o yes\r\n");
  EXPECT_THAT(judge_file("a.py"), Is("JE", "made no file named run"));
  scratch.write(
      "sum/output_validator/run",
      "#!/bin/sh\npython3 -c 'print(input())' | cmp -s - \"$2\" && exec \"$(dirname \"$0\")/yes\"\n"
      "echo differs >\"$3/judgemessage.txt\"; exit 43\n");
  EXPECT_THAT(judge_file("a.py"), Is("AC"));
  EXPECT_THAT(judge_source("b.py", "print(1)"), Is("WA", "differs"));
  scratch.write("sum/output_validator/build", "cc -DSTATUS=43 status.c -o no && ln -s no yes\n");
  EXPECT_THAT(judge_file("a.py"), Is("WA"));
  scratch.write("sum/output_validator/build", "exit 3\n");
  EXPECT_THAT(judge_file("a.py"), Is("JE", "the build script exited with status 3"));
}

TEST_F(PackagePrograms, ASubmissionsScriptsAreNeverRun) {
  set_only_test("", "right\n");
  scratch.write("sum/submissions/accepted/s/run", "echo right\n");
  scratch.write("sum/submissions/accepted/s/a.py", "print('wrong')\n");
  EXPECT_THAT(judge_file("sum/submissions/accepted/s"), Is("WA"));
  scratch.write("sum/generators/tests.yaml", "cases: [input: x]");
  EXPECT_THAT(run_judge(scratch, {"gen", "sum"}).errors, testing::HasSubstr("found 'wrong'"));
}

TEST_F(PackagePrograms, ACheckerMayBeAPythonFolderWithData) {
  scratch.write("sum/output_validator/__init__.py", "");
  scratch.write("sum/output_validator/__main__.py", "import check\nexit(check.status())\n");
  scratch.write("sum/output_validator/check.py",
                "def status(): return int(open('s.txt').read())\n");
  scratch.write("sum/output_validator/s.txt", "42");
  EXPECT_THAT(judge_source("a.py", "print(0)"), Is("AC"));
}

}  // namespace
}  // namespace judge::test
