#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class NamedFiles : public SumProblem {
 protected:
  void set_files(const std::string& files) const {
    scratch.write("judge.yaml", "problems:\n  sum: {path: sum, files: {" + files + "}}\n");
  }

  /// Judges a Python program that reads from and writes to these expressions.
  Json judge_streams(const std::string& input, const std::string& output) const {
    return judge_source("sum.py", "import sys\nwords = " + input + ".read().split()\nout = " +
                                      output + "\nprint(sum(map(int, words)), file=out)\n");
  }

  static constexpr const char* strict = "input: sum.in, output: sum.out";
  static constexpr const char* lenient = "input: sum.in, output: sum.out, mode: lenient";
  static constexpr const char* right_input = "open('sum.in')";
  static constexpr const char* right_output = "open('sum.out', 'w')";
};

TEST_F(NamedFiles, FreopenFstreamAndOpenAreAccepted) {
  for (const char* files : {strict, lenient}) {
    set_files(files);
    const std::vector<Json> results{judge_source("a.c", R"(#include <stdio.h>
int main(void) {
  freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);
  long a, b; scanf("%ld %ld", &a, &b); printf("%ld\n", a + b);
})"),
                                    judge_source("b.cpp", R"(#include <fstream>
int main() { std::ifstream in("sum.in"); std::ofstream out("sum.out"); long a, b; in >> a >> b; out << a + b; }
)"),
                                    judge_streams(right_input, right_output)};
    for (const Json& result : results) {
      EXPECT_THAT(result, Is("AC"));
      EXPECT_EQ(result["notes"], Json::array());
    }
  }
}

TEST_F(NamedFiles, AMissingOutputFileIsAWrongAnswerThatNamesIt) {
  for (const char* files : {strict, lenient}) {
    set_files(files);
    EXPECT_THAT(judge_source("sum.py", "open('sum.in')\n"),
                Is("WA", "did not write the file sum.out"));
  }
}

TEST_F(NamedFiles, EachSlipIsNamedAndOnlyLenientModeForgivesIt) {
  struct Slip {
    std::string input, output, strict_verdict, words;
  };
  const std::vector<Slip> slips{
      {right_input, "sys.stdout", "WA", "printed to standard output instead of writing to sum.out"},
      {right_input, "open('Sum.out', 'w')", "WA", "Sum.out instead of sum.out (letter case"},
      {right_input, "open('output.txt', 'w')", "WA", "wrote to output.txt instead of sum.out"},
      {"sys.stdin", right_output, "WA", "never opens sum.in"},
      {"open('SUM.IN')", right_output, "RTE", "reads SUM.IN instead of sum.in (letter case"},
      {"open('input.txt')", right_output, "RTE", "reads input.txt instead of sum.in"}};
  for (const Slip& slip : slips) {
    set_files(strict);
    EXPECT_THAT(judge_streams(slip.input, slip.output), Is(slip.strict_verdict, slip.words));
    set_files(lenient);
    EXPECT_THAT(judge_streams(slip.input, slip.output), Is("AC", slip.words));
  }
}

TEST_F(NamedFiles, TheFileCountsWhateverIsPrinted) {
  set_files(lenient);
  const std::string sum = "print(sum(map(int, open('sum.in').read().split())))\n";
  EXPECT_THAT(judge_source("sum.py", sum + "open('sum.out', 'w').write('-5')\n"), Is("WA", "-5"));
}

TEST_F(NamedFiles, EitherSideMayStayAStream) {
  set_files("input: sum.in");
  EXPECT_THAT(judge_streams(right_input, "sys.stdout"), Is("AC"));
  set_files("input: stdin, output: sum.out");
  EXPECT_THAT(judge_streams("sys.stdin", right_output), Is("AC"));
}

TEST_F(NamedFiles, AnOutputFileThatWasHandedInOrLinkedDoesNotCount) {
  set_files(lenient);
  set_only_test("3", "3");
  scratch.write("ada/sum.py", "pass\n");
  scratch.write("ada/sum.out", "3\n");
  EXPECT_THAT(judge_file("ada"), Is("WA", "did not write the file sum.out"));
  EXPECT_THAT(judge_source("link.py", "import os\nos.symlink('sum.in', 'sum.out')\n"),
              Not(Is("AC")));
}

TEST_F(NamedFiles, AFileBeyondTheOutputLimitIsOle) {
  set_files(strict);
  set_limits("output: 1");
  EXPECT_THAT(judge_source("sum.py", "open('sum.out', 'w').write('1' * 2000000)\n"), Is("OLE"));
}

TEST_F(NamedFiles, ANoteCannotCarryASecretInput) {
  set_files(lenient);
  set_only_test("40507 1", "40508");
  const Json result =
      judge_source("sum.py", "a, b = input().split()\nprint(int(a) + int(b), file=open(a, 'w'))\n");
  EXPECT_THAT(result, Is("AC", "a file of another name"));
  EXPECT_THAT(result["notes"].dump(), Not(HasSubstr("40507")));
}

TEST_F(NamedFiles, StressUsesTheFilesToo) {
  set_files(strict);
  set_only_test("1 0\n", "1\n");
  const std::string read = "a, b = map(int, open('sum.in').read().split())\n";
  scratch.write("sum/submissions/accepted/sum.py",
                read + "print(a + b, file=open('sum.out', 'w'))");
  scratch.write("sum/generators/input.yaml", "input:\n  - a: {int: 0..20}\n    b: {int: 0..0}\n");
  scratch.write("bad.py", read + "print(min(a + b, 6), file=open('sum.out', 'w'))");
  const Json found = run_judge(scratch, {"stress", "sum", "bad.py", "--json"}).json();
  EXPECT_EQ(found["counterexample"]["input"], "7 0\n") << found;
  EXPECT_EQ(found["counterexample"]["expected"], "7\n");
}

}  // namespace
}  // namespace judge::test
