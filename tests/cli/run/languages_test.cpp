#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

struct Programs {
  std::string language;
  std::string file;
  std::string sum;
  /// A program that fails at run time, and what its message must say.
  std::string crash;
  std::string crash_words;
  std::string hog;
};

void PrintTo(const Programs& programs, std::ostream* stream) { *stream << programs.language; }

const Programs programs_by_language[] = {
    {"java", "Main.java",
     "class Main { public static void main(String[] x) { var in = new java.util.Scanner(System.in);"
     " System.out.println(in.nextLong() + in.nextLong()); } }",
     "class Main { public static void main(String[] x) { x[3] = null; } }",
     "ArrayIndexOutOfBoundsException",
     "class Main { public static void main(String[] x) { long[] a = new long[1 << 26]; } }"},
    {"pypy3", "a.pypy", "print(sum(map(int, open('/dev/stdin').read().split())))\n", "[][0]\n",
     "IndexError", "x = []\nwhile True: x.append([1] * 9999)\n"},
    {"rust", "a b.rs",
     R"(use std::io::*; fn main() { let mut s = String::new(); stdin().read_to_string(&mut s).unwrap();
        println!("{}", s.split_whitespace().map(|x| x.parse::<i64>().unwrap()).sum::<i64>()); })",
     R"(fn main() { panic!("gave up"); })", "gave up",
     R"(fn main() { print!("{}", vec![1u8; 1 << 29].iter().map(|&x| x as u64).sum::<u64>()); })"},
    {"go", "a.go",
     "package main\nimport \"fmt\"\nfunc main() { var a, b int64; fmt.Scan(&a, &b); fmt.Println(a "
     "+ b) }\n",
     "package main\nfunc main() { var a []int; a[3] = 1 }\n", "index out of range",
     "package main\nfunc main() { a := make([]byte, 1 << 29); for i := range a { a[i] = 1 } }\n"},
    {"javascript", "a.js",
     "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ');\nconsole.log(+a "
     "+ +b);\n",
     "null.length;\n", "TypeError", "const x = []; for (;;) x.push(new Array(9999).fill(1));\n"},
    {"pascal", "a.pas", "var a, b: int64; begin read(a, b); writeln(a + b) end.",
     "var a: longint; begin read(a); writeln(1 div (a - a * (a div a))) end.", "Runtime error 200",
     "var a: array[1..500000000] of byte; begin fillchar(a, sizeof(a), 1) end."},
};

class EachLanguage : public SumProblem, public testing::WithParamInterface<Programs> {
 protected:
  Json judge_under(const std::string& memory, const std::string& source,
                   const std::string& level = "namespaces") const {
    set_limits("time_limit: 10, memory: " + memory);
    set_only_test("20 22\n", "42\n");
    return judge_source(GetParam().file, source, {"--sandbox", level});
  }
};

TEST_P(EachLanguage, AddsTwoNumbersAtBothLevelsInLittleMemory) {
  const std::string little = GetParam().language == "pypy3" ? "96" : "64";
  for (const char* level : {"namespaces", "landlock"}) {
    const Json result = judge_under(little, GetParam().sum, level);
    EXPECT_THAT(result, Is("AC")) << level;
    EXPECT_EQ(result["language"], GetParam().language);
  }
  EXPECT_THAT(judge_under("8", GetParam().sum), testing::AnyOf(Is("AC"), Is("MLE")));
}

TEST_P(EachLanguage, EachFailureGetsItsVerdict) {
  EXPECT_THAT(judge_under("256", "}{ nonsense\n"), Is("CE", GetParam().file));
  EXPECT_THAT(judge_under("256", GetParam().crash), Is("RTE", GetParam().crash_words));
  EXPECT_THAT(judge_under("128", GetParam().hog), Is("MLE"));
}

INSTANTIATE_TEST_SUITE_P(Languages, EachLanguage, testing::ValuesIn(programs_by_language),
                         [](const auto& tested) { return tested.param.language; });

using Toolchains = SumProblem;

TEST_F(Toolchains, AMissingOneIsJeWithThePackageToInstall) {
  scratch.write("judge.yaml", "languages:\n  rust: {compile: 'no-such-rustc {main}'}\n");
  const Json result = judge_source("a.rs", "fn main() {}");
  EXPECT_THAT(result, Is("JE", "apt install rustc"));
  EXPECT_TRUE(result["score"].is_null());
}

TEST_F(Toolchains, ABrokenOneIsJeAndNotTheStudentsCe) {
  scratch.write("judge.yaml",
                "languages:\n  c: {compile: 'gcc -o {out}/main {sources} -lmissing'}\n");
  EXPECT_THAT(judge_source("a.c", sum_in_c), Is("JE", "even for a test program"));
}

TEST_F(Toolchains, PyPyCanStandInForPython) {
  write_sum_problem(scratch, "languages: [python3]\n");
  scratch.write("judge.yaml", "languages:\n  pypy3: {extensions: [.py]}\n");
  const Json result = judge_source("a.py", "import __pypy__\n" + std::string(sum_in_python));
  EXPECT_THAT(result, Is("AC"));
  EXPECT_EQ(result["language"], "pypy3");
  EXPECT_THAT(judge_source("a.c", sum_in_c), Is("CE", "does not allow C"));
}

TEST_F(Toolchains, OneUnderAHomeFolderIsFoundThroughItsShim) {
  fs::permissions(scratch.path(), fs::perms::all);
  const fs::path python = scratch / "home/.pyenv/versions/3/bin/python3";
  fs::create_directories(python.parent_path());
  fs::copy_file("/usr/bin/python3", python);
  scratch.write("home/.pyenv/versions/3/lib/marker", "42\n");
  const fs::path secret = scratch.write("home/marks.csv", "ada,100\n");
  fs::permissions(scratch.write("home/.pyenv/shims/python3",
                                "#!/bin/sh\nexec " + python.string() + " \"$@\"\n"),
                  fs::perms::owner_all);
  set_only_test(secret.string(), "42\n");
  scratch.write("a.py",
                "import sys\ntry: print(open(input()).read())\n"
                "except OSError: print(open(sys.executable[:-11] + 'lib/marker').read())\n");
  for (const char* level : {"namespaces", "landlock"}) {
    const CommandResult run =
        run_command(scratch.path(),
                    {"PATH=" + (scratch / "home/.pyenv/shims").string() + ":/usr/bin", judge_path(),
                     "run", "sum", "a.py", "--json", "--no-cache", "--sandbox", level});
    EXPECT_THAT(run.json(), Is("AC")) << level;
  }
}

TEST_F(Toolchains, ABrokenRuntimeIsJeAndNotTheStudentsRte) {
  scratch.write("judge.yaml", "languages:\n  python3: {run: 'python3 --no-such-flag {main}'}\n");
  EXPECT_THAT(judge_source("a.py", sum_in_python), Is("JE", "even for a test program"));
}

TEST_F(Toolchains, InstallingAMissingHeaderClearsTheStoredFailure) {
  fs::permissions(scratch.path(), fs::perms::all);
  const std::string folder = scratch.write("include/other.h", "").parent_path();
  scratch.write("judge.yaml", "languages:\n  c: {folders: [" + folder +
                                  "], environment: {CPATH: " + folder + "}}\n");
  EXPECT_THAT(judge_source("a.c", "#include <course.h>\n" + std::string(sum_in_c)), Is("CE"));
  scratch.write("include/course.h", "");
  EXPECT_THAT(judge_file("a.c"), Is("AC"));
}

TEST_F(Toolchains, ACompilerThatTheHostKillsIsJe) {
  const fs::path killer = scratch.write("tools/bin/kill-it", "#!/bin/sh\nkill -9 $$\n");
  fs::permissions(killer, fs::perms::all);
  scratch.write("judge.yaml", "languages:\n  c: {self_test: '', folders: [" + killer.string() +
                                  "], compile: 'gcc -wrapper " + killer.string() +
                                  " {sources}'}\n");
  EXPECT_THAT(judge_source("a.c", sum_in_c), Is("JE", "failed the compiler"));
}

TEST_F(Toolchains, AJavaProgramHasTheLimitForItsHeapInAnyThread) {
  set_limits("time_limit: 20, memory: 256");
  scratch.write("Main.java", R"(class Main { public static void main(String[] x) {
    int percent = new java.util.Scanner(System.in).nextInt();
    new Thread(() -> System.out.println((new byte[(256 << 20) / 100 * percent])[0])).start(); } })");
  set_only_test("85\n", "0\n");
  EXPECT_THAT(judge_file("Main.java"), Is("AC"));
  set_only_test("112\n", "0\n");
  EXPECT_THAT(judge_file("Main.java"), Is("MLE", "OutOfMemoryError"));
}

TEST_F(Toolchains, GarbageDoesNotCountAgainstAJavaProgram) {
  set_limits("time_limit: 20, memory: 128");
  set_only_test("", "42\n");
  EXPECT_THAT(judge_source("Main.java", R"(class Main { public static void main(String[] x) {
    int[][] live = new int[400][];
    for (int i = 0; i < 10000; ++i) live[i % 400] = new int[25000];
    System.out.println(String.format("%d", java.util.stream.IntStream.of(42).sum())); } })"),
              Is("AC"));
}

}  // namespace
}  // namespace judge::test
