// Checking a part of a problem, and drawing what the schema alone cannot.

#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class QuickLoop : public testing::Test {
 protected:
  QuickLoop() {
    write_sum_problem(scratch, "limits: {time_limit: 1}\n");
    scratch.write("sum/submissions/accepted/sum.c", sum_in_c);
  }

  CommandResult judge(const std::string& command) const {
    return run_judge(scratch, split_words(command));
  }

  /// A problem without samples, whose reference takes any input.
  CommandResult generate(const std::string& schema, const std::string& cases) const {
    scratch.write("p/problem.yaml",
                  "problem_format_version: 2025-09\nname: P\nlimits: {time_limit: 1}\n");
    scratch.write("p/submissions/accepted/p.c", "int main(void) { return 0; }\n");
    scratch.write("p/generators/input.yaml", "input:\n" + schema);
    scratch.write("p/generators/tests.yaml", "cases: " + cases + "\n");
    return judge("gen p");
  }

  Scratch scratch;
};

TEST_F(QuickLoop, VerifyChecksOnlyWhatIsNamedAndShowsTheOffendingVerdict) {
  scratch.write("sum/submissions/wrong_answer/w.py",
                "a, b = map(int, input().split())\nprint(0)\nexit(a == 20)\n");
  CommandResult run = judge("verify sum --solution w.py");
  EXPECT_EQ(run.status, 1) << run;
  EXPECT_THAT(run.output,
              AllOf(HasSubstr("NO: RTE"), Not(HasSubstr("sum.c")), Not(HasSubstr("statement"))));
  EXPECT_EQ(judge("verify sum --solution accepted").status, 0);
  run = judge("verify sum --test sample --test secret/2");
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.output, HasSubstr("only a part was checked"));
  EXPECT_EQ(judge("verify sum --test secret/1 --solution wrong*").status, 1);
  EXPECT_THAT(judge("verify sum --test secret/3").output, HasSubstr("no test matches 'secret/3'"));
}

TEST_F(QuickLoop, VerifyTakesPathsAsAShellCompletesThem) {
  scratch.write("sum/submissions/accepted/w.py", "print(0)\n");
  for (const std::string part :
       {"sum/submissions/accepted/sum.c", "submissions/accepted/sum.c", "accepted/sum", "sum"}) {
    const CommandResult run = judge("verify sum --solution " + part);
    EXPECT_THAT(run.output, AllOf(HasSubstr("accepted/sum.c"), Not(HasSubstr("w.py")))) << part;
    EXPECT_EQ(run.status, 0) << run;
  }
  for (const std::string part :
       {"./sum/data/secret/2.in", "sum/data/secret/2.ans", "2.in", "data/secret/2", "secret/"}) {
    const CommandResult run = judge("verify sum --solution sum.c --test " + part);
    EXPECT_THAT(run.output, AllOf(HasSubstr("secret"), Not(HasSubstr("sample")))) << part;
    EXPECT_EQ(run.status, 0) << run;
  }
}

TEST_F(QuickLoop, StressFindsAFiledSolutionWithoutItsFolder) {
  scratch.write("sum/generators/input.yaml", "input:\n  - {a: 20, b: 22}\n");
  scratch.write("sum/submissions/time_limit_exceeded/brute.c", sum_in_c);
  const std::string command =
      "stress sum sum/submissions/accepted/sum.c --runs 1 --against brute.c";
  EXPECT_THAT(judge(command).output, HasSubstr("against time_limit_exceeded/brute.c"));
  scratch.write("sum/submissions/accepted/brute.c", sum_in_c);
  EXPECT_THAT(judge(command).errors, HasSubstr("several solutions have this name"));
}

TEST_F(QuickLoop, StressSetsAProgramAgainstABruteForceWithinBounds) {
  scratch.write("sum/generators/input.yaml",
                "input:\n  - a: 0..2000000000\n    b: 0..2000000000\n");
  fs::remove_all(scratch / "sum/submissions");
  scratch.write("brute.py",
                "a, b = map(int, input().split())\nfor _ in range(b): a += 1\nprint(a)\n");
  scratch.write("mine.py", "a, b = map(int, input().split())\nprint(a + b + (b == 7))\n");
  const std::string command =
      "stress sum mine.py --against brute.py --no-diagnosis --json --bounds a=2..3 --bounds ";
  const Json found = judge(command + "b=1..8").json();
  EXPECT_EQ(found["counterexample"]["input"], "2 7\n") << found;
  EXPECT_EQ(found["reference"], "brute.py");
  EXPECT_THAT(found["command"].get<std::string>(),
              AllOf(HasSubstr("--against=brute.py"), HasSubstr("--bounds=b=1..8")));
  const Json passed = judge(command + "b=..6 --exhaustive").json();
  EXPECT_EQ(passed["verdict"], "AC") << passed;
  EXPECT_EQ(passed["runs"], 14);
  EXPECT_THAT(passed["notes"].dump(), HasSubstr("Only inputs with a=2..3 and b=..6"));
  EXPECT_THAT(judge(command + "c=1").errors,
              HasSubstr("--bounds c=1: the schema has no field 'c'"));
  EXPECT_THAT(judge(command + "b<=8").errors, HasSubstr("like --bounds n=1..8"));
  EXPECT_THAT(judge(command + "b=1..8,a=2").errors, HasSubstr("Repeat the flag"));
  EXPECT_THAT(judge(command + "8").errors, HasSubstr("like --bounds n=1..8"));
  EXPECT_THAT(judge("stress sum mine.py --against none.py").errors, HasSubstr("no such file"));
}

TEST_F(QuickLoop, StressOffersBoundsOnlyWhereTheOtherProgramIsTooSlow) {
  write_sum_problem(scratch, "limits: {time_limit: 0.2}\n");
  scratch.write("sum/generators/input.yaml", "input:\n  - {a: 20, b: 22}\n");
  scratch.write("slow.c", "int main(void) { for (;;) {} }\n");
  scratch.write("gets TLE.c", "int main(void) { return 1; }\n");
  const auto against = [&](const std::string& other) {
    return run_judge(scratch,
                     {"stress", "sum", "sum/submissions/accepted/sum.c", "--against", other});
  };
  EXPECT_THAT(against("slow.c").output, HasSubstr("give --bounds"));
  EXPECT_THAT(against("gets TLE.c").output,
              AllOf(HasSubstr("gets RTE"), Not(HasSubstr("give --bounds"))));
}

TEST_F(QuickLoop, GenSaysWhenATestIsFarSmallerThanAskedAndHowToGetTheFullSize) {
  const std::string schema =
      "  - n: 2..200000\n  - s: {string: ab, length: n, require: \"s[n] == 'b'\"}\n";
  EXPECT_THAT(generate(schema, "[{random: 6, size: max}]").output,
              HasSubstr("write 'size: 200000'"));
  EXPECT_THAT(generate(schema, "[{random: 6, size: 200000}]").output, Not(HasSubstr("note")));
  for (const fs::directory_entry& file : list_folder(scratch / "p/data/secret")) {
    if (file.path().extension() != ".in") continue;
    EXPECT_GT(file.file_size(), 199'000U) << file;
  }
}

TEST_F(QuickLoop, GenDrawsTheLargestEdgeCaseThatTheConditionsAllow) {
  const CommandResult run = generate(
      "  - n: 2..200000\n  - s: {string: \"()\", length: n, require: [\"s[1] == '('\", \"s[n] == "
      "')'\"]}\n",
      "[edges: [max]]");
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_THAT(scratch.read("p/data/secret/edge-max.in"),
              AllOf(testing::StartsWith("200000\n("), testing::EndsWith(")\n")));
}

TEST_F(QuickLoop, GenDrawsAgainWhatAValidatorRefuses) {
  scratch.write("p/input_validators/odd.py", "exit(42 if int(input()) % 2 else 43)\n");
  const CommandResult run = generate("  - n: 1..1000\n", "[edges: [min, max], random: 8]");
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.output,
              AllOf(HasSubstr("9 tests"),
                    HasSubstr("refuse it: secret/edge-max (input_validators/odd.py rejects it)")));
  EXPECT_EQ(judge("gen p --check").status, 0);
  scratch.write("p/input_validators/odd.py", "exit(43)\n");
  EXPECT_THAT(generate("  - n: 1..5\n", "[random: 1]").errors,
              HasSubstr("is not valid, however often it is drawn"));
}

TEST_F(QuickLoop, AnotherToolsGeneratorsAreNamedWhereTheirDataIsMissing) {
  scratch.write("sum/generators/generators.yaml", "data: {}\n");
  EXPECT_THAT(judge("run sum sum/submissions/accepted/sum.c").output,
              Not(HasSubstr("bt generate")));
  fs::remove_all(scratch / "sum/data/secret");
  EXPECT_THAT(judge("run sum sum/submissions/accepted/sum.c").output, HasSubstr("bt generate"));
  fs::remove_all(scratch / "sum/data");
  EXPECT_THAT(judge("run sum sum/submissions/accepted/sum.c").errors, HasSubstr("bt generate"));
  EXPECT_THAT(judge("gen sum").errors, HasSubstr("bt generate"));
  EXPECT_THAT(judge("stress sum sum/submissions/accepted/sum.c").errors, HasSubstr("bt generate"));
  scratch.write("other/info.toml", "title = 'Sum'\n");
  scratch.write("other/checker.cpp", "int main() {}\n");
  EXPECT_THAT(judge("run other sum/submissions/accepted/sum.c").errors, HasSubstr("./generate.py"));
}

}  // namespace
}  // namespace judge::test
