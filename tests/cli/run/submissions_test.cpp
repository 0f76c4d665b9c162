// What students and their editors really send.

#include <elf.h>
#include <fmt/core.h>

#include "base/strings.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::Not;

class RealSubmissions : public SumProblem {
 protected:
  /// A right program with something before it, and something at the start of main.
  static std::string sum_with(std::string_view top, std::string_view first) {
    return fmt::format(
        "{}\n#include <stdio.h>\n#include <stdlib.h>\nint main() {{\n{}\n"
        "long a = 0, b = 0; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); }}\n",
        top, first);
  }

  std::string compiled_sum() const {
    scratch.write("built.c", sum_in_c);
    EXPECT_EQ(run_command(scratch.path(), {"gcc", "built.c", "-o", "built"}).status, 0);
    return scratch.read("built");
  }
};

TEST_F(RealSubmissions, OnlineJudgeIsDefined) {
  EXPECT_THAT(judge_source(
                  "a.cpp",
                  sum_with("", "#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif")),
              Is("AC"));
}

TEST_F(RealSubmissions, AFileThatTheProblemDoesNotUseIsNamed) {
  const Json result = judge_source("a.cpp", sum_with("", R"(freopen("sum.in", "r", stdin);)"));
  EXPECT_THAT(result, Is("WA", "the file sum.in. This problem uses standard input"));
  EXPECT_THAT(judge_source("a.py", "print(open('data.txt').read())\n"),
              Is("RTE", "the file data.txt"));
  const Json guarded = judge_source(
      "a.cpp",
      sum_with("",
               "#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\nputs(\"x\");"));
  EXPECT_THAT(guarded["notes"].dump(), Not(HasSubstr("in.txt")));
}

TEST_F(RealSubmissions, WindowsHabitsGetAHint) {
  EXPECT_THAT(judge_source("a.cpp", sum_with("#include <conio.h>", "")),
              Is("CE", "only on Windows"));
  EXPECT_THAT(judge_source("a.cpp", sum_with("#include \"stdafx.h\"", "")),
              Is("CE", "Visual Studio"));
  EXPECT_THAT(judge_source("a.cpp", sum_with("", "scanf_s(\"\");")), Is("CE", "Use scanf"));
  EXPECT_THAT(judge_source("a.cpp", sum_with("", "char s[9]; gets(s);")), Is("CE", "Use fgets"));
  EXPECT_THAT(judge_source("a.cpp", "void main() {}"), Is("CE", "Write int main"));
  EXPECT_THAT(judge_source("a.cpp", replace_all(sum_with("", ""), "%ld", "%I64d")),
              Is("WA", "Use %lld"));
}

TEST_F(RealSubmissions, NothingIsIncludedThatTheSourceDidNotAskFor) {
  EXPECT_THAT(
      judge_source("a.cpp",
                   "#include <cstdio>\nlong y1, y2;\n"
                   "int main() { scanf(\"%ld %ld\", &y1, &y2); printf(\"%ld\", y1 + y2); }"),
      Is("AC"));
  scratch.write("b.cpp",
                "#define int long long\n#include <bits/stdc++.h>\n"
                "signed main() { int a, b; std::cin >> a >> b; std::cout << a + b; }");
  const bool plain_compiles =
      run_command(scratch.path(), {"g++", "-std=gnu++20", "-fsyntax-only", "b.cpp"}).status == 0;
  EXPECT_THAT(judge_file("b.cpp"), Is(plain_compiles ? "AC" : "CE"));
}

TEST_F(RealSubmissions, AMissingReturnShowsTheWarningBesideTheCrash) {
  scratch.write("a.cpp",
                "#include <cstdio>\nint show() { puts(\"3\"); }\nint main() { show(); }\n");
  const CommandResult run = run_judge(scratch, {"run", "sum", "a.cpp"});
  EXPECT_THAT(run.output, testing::AllOf(HasSubstr("RTE"), HasSubstr("(SIG"),
                                         HasSubstr("no return statement")));
}

TEST_F(RealSubmissions, AClosingPauseIsHarmless) {
  EXPECT_THAT(judge_source("a.c", replace_all(sum_with("", ""), "a + b);",
                                              "a + b); system(\"pause\"); return 0;")),
              Is("AC"));
}

TEST_F(RealSubmissions, StandardInputCanBeOpenedByNumberOrName) {
  for (const std::string level : {"namespaces", "landlock"}) {
    for (const char* stream : {"0", "'/dev/stdin'"}) {
      EXPECT_THAT(
          judge_source("a.py",
                       fmt::format("print(sum(map(int, open({}).read().split())))\n", stream),
                       {"--sandbox", level}),
          Is("AC"));
    }
  }
}

TEST_F(RealSubmissions, JavaMayHaveAnyNameAndShape) {
  EXPECT_THAT(judge_source("sum.java",
                           "\xEF\xBB\xBF"
                           R"(package course.week1;
    // public class Decoy { public static void main(String[] a) {} }
    public class Solver {
      static final long BIG = 1L << 40;
      static public void main(String... args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println(in.nextLong() + in.nextLong());
      }
    })"),
              Is("AC", "compiled as Solver.java"));
  EXPECT_THAT(judge_source("Main.java", "class Main { void main(int x) {} }"),
              Is("CE", "no class has"));
}

TEST_F(RealSubmissions, AGbkSourceCompilesAndItsErrorsAreValidJson) {
  const std::string comment = "// \xBC\xC6\xCB\xE3\xC1\xBD\xCA\xFD\xD6\xAE\xBA\xCD";
  EXPECT_THAT(judge_source("a.c", sum_with("", "oops; " + comment)), Is("CE", "oops"));
  EXPECT_THAT(judge_source("a.c", sum_with("", comment)), Is("AC"));
  EXPECT_THAT(judge_source("a.py", "#" + comment + "\n" + std::string(sum_in_python)), Is("AC"));
  // Its last byte is that of a backslash, which would swallow the next line.
  EXPECT_THAT(judge_source("a.c", sum_with("", "// \xD0\xD2\xDF\x5C")), Is("AC"));
}

TEST_F(RealSubmissions, InvalidBytesInTheOutputAreShownEscaped) {
  scratch.write("class/ada/sum.py",
                "import os\nfor fd in 1, 2: os.write(fd, b'\\xff\\xc3\\x1b[2J')\n");
  EXPECT_THAT(judge_file("class/ada/sum.py"), Is("WA", "\\xFF\\xC3\\x1B[2J"));
  const std::string shown = run_judge(scratch, {"run", "sum", "class/ada/sum.py"}).output;
  EXPECT_THAT(shown, HasSubstr("\\xFF\\xC3\\x1B[2J"));
  const CommandResult graded = run_judge(scratch, {"grade", "class", "--problem", "sum"});
  EXPECT_EQ(graded.status, 0) << graded;
  for (const std::string& text : {shown, graded.output, scratch.read("graded/results.json"),
                                  scratch.read("graded/grades.csv")}) {
    EXPECT_EQ(text.find_first_of("\xFF\x1B"), std::string::npos);
  }
}

TEST_F(RealSubmissions, AProgramForAnotherSystemIsCeThatSaysWhich) {
  EXPECT_THAT(judge_source("sum.exe", "MZ\x90\0\3\0"s), Is("CE", "Windows program"));
  EXPECT_THAT(judge_source("sum.out", "\xCF\xFA\xED\xFE\7\0"s), Is("CE", "Mach-O"));
  const std::string program = compiled_sum();
  std::string foreign = program;
  foreign[offsetof(Elf64_Ehdr, e_machine)] = static_cast<char>(EM_RISCV);
  EXPECT_THAT(judge_source("riscv", foreign), Is("CE", "RISC-V"));
  EXPECT_THAT(judge_source("musl", replace_all(program, "ld-linux", "ld-other")),
              Is("CE", "ld-other"));
  EXPECT_THAT(judge_source("cut", program.substr(0, 2000)), Is("CE", "cut short"));
}

TEST_F(RealSubmissions, AProgramWithoutItsExecuteBitRuns) {
  EXPECT_THAT(judge_source("from-a-zip", compiled_sum()), Is("AC"));
}

TEST_F(RealSubmissions, AStaleProgramBesideTheSourceIsIgnored) {
  scratch.write("work/a.out", compiled_sum());
  scratch.write("work/main.cpp", "int main() {}");
  const Json result = judge_file("work");
  EXPECT_THAT(result, Is("WA"));
  EXPECT_EQ(result["language"], "cpp");
}

TEST_F(RealSubmissions, WhatIsNoPartOfTheProgramIsLeftOut) {
  scratch.write("c/main.c", sum_with("#include \"lib.c\"", ""));
  scratch.write("c/lib.c", "int helper(void) { return 1; }\n");
  scratch.write("c/main_old.c", "int main() { return 1; }\n");
  scratch.write("c/old/main.c", "int main() { return 1; }\n");
  EXPECT_THAT(judge_file("c"), Is("AC", "main.c was judged, without main_old.c, old/main.c"));

  scratch.write("py/src/answer.py", sum_in_python);
  scratch.write("py/src/a_scratch.py", "x = 1\n");
  scratch.write("py/test_answer.py", "import answer\ninput()\n");
  scratch.write("py/venv/pyvenv.cfg", "");
  scratch.write("py/venv/pip/__main__.py", "print()\n");
  EXPECT_THAT(judge_file("py"), Is("AC", "src/answer.py was run"));
}

TEST_F(RealSubmissions, TwoProgramsInAFolderAreShownToTheTeacher) {
  scratch.write("class/ada/sum/first.py", "print(input())\n");
  scratch.write("class/ada/sum/second.py", sum_in_python);
  EXPECT_THAT(
      run_judge(scratch, {"grade", "class", "--problem", "sum"}).output,
      testing::AllOf(HasSubstr("Needs a look"), HasSubstr("first.py (WA), second.py (AC)")));
}

TEST_F(RealSubmissions, WhatIsNoProgramIsCeThatSaysWhatItIs) {
  EXPECT_THAT(judge_source("sum.py", ""), Is("CE", "sum.py is empty"));
  EXPECT_THAT(judge_source("sum.docx", "PK\3\4\0"s), Is("CE", "Word document"));
  EXPECT_THAT(judge_source("sum.cpp", "%PDF-1.7\n"), Is("CE", "PDF"));
  EXPECT_THAT(judge_source("shot.png", "\x89PNG\r\n"), Is("CE", "picture"));
}

TEST_F(RealSubmissions, TheCompilerCannotReadTheAnswers) {
  const fs::path answer = scratch.write("sum/data/secret/1.ans", "MARKER_42\n");
  fs::permissions(scratch.path(), fs::perms::all);
  for (const std::string level : {"namespaces", "landlock"}) {
    for (const std::string& source :
         {"#include \"sum/data/secret/1.ans\"\n"s, "#include \"../../.." + answer.string() + "\"\n",
          "#include \"" + answer.string() + "\"\n",
          "asm(\".incbin \\\"" + answer.string() + "\\\"\"); int main() {}\n"}) {
      const Json result = judge_source("a.c", source, {"--sandbox", level});
      EXPECT_THAT(result, Is("CE")) << level << ": " << source;
      EXPECT_THAT(result.dump(), Not(HasSubstr("MARKER")));
    }
  }
}

TEST_F(RealSubmissions, CompilerBombsAreCeAndTheClassGoesOn) {
  set_limits("compilation_time: 2, compilation_memory: 300");
  scratch.write("class/device/sum.c", "#include \"/dev/urandom\"\n");
  scratch.write("class/array/sum.c",
                "char a[4000000000] = {1}; int main(int n) { return a[n]; }\n");
  scratch.write("class/templates/sum.cpp", R"(
    template <class T, int N> struct A : A<A<T, 0>*, N - 1>, A<A<T, 0>**, N - 1> {};
    template <class T> struct A<T, 0> {};
    A<int, 60> a; int main() {})");
  scratch.write("class/errors/sum.c",
                "#if __INCLUDE_LEVEL__ < 40\n#include __FILE__\n#include __FILE__\n#endif\n@ x;\n");
  scratch.write("class/right/sum.c", sum_in_c);
  const CommandResult run = run_judge(scratch, {"grade", "class", "--problem", "sum", "--json"});
  ASSERT_EQ(run.status, 0) << run;
  const Json students = run.json()["students"];
  ASSERT_EQ(students.size(), 5U);
  for (const Json& student : students) {
    const Json& result = student["problems"]["sum"];
    EXPECT_THAT(result, Is(student["id"] == "right" ? "AC" : "CE")) << student["id"];
    EXPECT_LT(result["compile_log"].get<std::string>().size(), 70'000U);
  }
}

}  // namespace
}  // namespace judge::test
