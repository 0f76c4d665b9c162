#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A C program that reads a and b, runs the statements, and prints s, which starts as their sum.
std::string adder_with(const std::string& statements) {
  return "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"
         "int main(int argc, char** argv) { long a, b; scanf(\"%ld %ld\", &a, &b); long s = a + "
         "b; " +
         statements + " printf(\"%ld\\n\", s); }\n";
}

/// The package "sum" with a schema, a reference and a recipe, and no tests on disk.
class Stress : public testing::Test {
 protected:
  Stress() {
    write_sum_problem(scratch);
    fs::remove_all(scratch / "sum/data");
    set_schema("{a: 0..1000, b: 0..1000}");
    scratch.write(reference, sum_in_c);
    scratch.write(recipe, "# Kept.\ncases:\n  - edges: [min]\n");
  }

  void set_schema(const std::string& line) const {
    scratch.write("sum/generators/input.yaml", "input:\n  - " + line + "\n");
  }

  void set_validator(const std::string& condition) const {
    scratch.write("sum/input_validators/rule.c", adder_with("return " + condition + " ? 42 : 43;"));
  }

  CommandResult judge(const std::string& words, int status) const {
    CommandResult result = run_judge(scratch, split_words(words));
    EXPECT_EQ(result.status, status) << words << "\n" << result;
    return result;
  }

  Json stress(const std::string& statements, int status, const std::string& options = "") const {
    scratch.write("mine.c", adder_with(statements));
    return judge("stress sum mine.c --json " + options, status).json();
  }

  static std::string input_of(const Json& result) {
    return result.at("counterexample").is_null() ? "none" : result["counterexample"]["input"];
  }

  const std::string reference = "sum/submissions/accepted/reference.c";
  const std::string recipe = "sum/generators/tests.yaml";
  Scratch scratch;
};

TEST_F(Stress, ThereIsNoProofWhileASampleContradictsTheReference) {
  set_schema("{a: 0..3, b: 0..3}");
  scratch.write("sum/data/sample/1.in", "1 2\n");
  scratch.write("sum/data/sample/1.ans", "3\n");
  EXPECT_EQ(stress("", 0, "--exhaustive")["runs"], 16);
  scratch.write("sum/data/sample/1.ans", "4\n");
  EXPECT_THAT(stress("", 2, "--exhaustive"), Is("JE"));
}

TEST_F(Stress, PassesARightProgramOnAsManyInputsAsAsked) {
  const Json result = stress("", 0, "--runs 200 --seed 7");
  EXPECT_THAT(result, Is("AC"));
  EXPECT_EQ(result["runs"], 200);
  EXPECT_EQ(result["seed"], 7);
  EXPECT_EQ(result["exhaustive"], false);
  EXPECT_EQ(input_of(result), "none");
  EXPECT_THAT(judge("stress sum mine.c --runs 5", 0).output, HasSubstr("not proof"));
}

TEST_F(Stress, GivesTheSameResultAtAnyJobCountAndAnotherWithAnotherSeed) {
  const std::string rare = "s += a > 20 && b > 20 && s % 97 == 45 && a % 2;";
  const Json alone = stress(rare, 1, "-j 1 --seed 3");
  EXPECT_GT(alone["runs"], 20);
  EXPECT_EQ(stress(rare, 1, "-j 7 --seed 3 --no-cache"), alone);
  EXPECT_NE(stress(rare, 1, "--seed 4")["runs"], alone["runs"]);
}

TEST_F(Stress, ShowsTheFailureWithACommandThatReproducesIt) {
  scratch.write("-it's $mine.c", adder_with("s += a >= 300 && b >= 7;"));
  const CommandResult first =
      run_judge(scratch, {"stress", "--seed", "9", "--", "sum", "-it's $mine.c"});
  EXPECT_EQ(first.status, 1);
  EXPECT_THAT(first.output,
              HasSubstr("Input\n  │ 300 7\n  Expected\n  │ 307\n  Actual\n  │ 308\n"));
  const std::string command = replace_all(split_lines(first.output).back(), "Reproduce with:", "");
  EXPECT_EQ(
      run_command(scratch.path(), {"sh", "-c", "XDG_CACHE_HOME=$PWD/.cache" + command}).output,
      first.output);
}

TEST_F(Stress, KeepsTheKindOfVerdictWhileShrinking) {
  scratch.write("sum/data/secret/big.in", "900 900\n");
  scratch.write("sum/data/secret/big.ans", "1800\n");
  const Json result = stress("if (a >= 500) abort(); s += a > 0;", 1);
  EXPECT_THAT(result, Is("RTE", "SIGABRT"));
  EXPECT_EQ(input_of(result), "500 0\n");
  EXPECT_EQ(result["counterexample"]["origin"], "test secret/big");
}

TEST_F(Stress, JudgesATestThatTheSchemaRejectsWithoutShrinkingIt) {
  scratch.write("sum/data/sample/1.in", "5000 1\n");
  scratch.write("sum/data/sample/1.ans", "5001\n");
  const Json result = stress("s += a > 100;", 1);
  EXPECT_THAT(result, Is("WA", "the schema rejects its line 1"));
  EXPECT_EQ(input_of(result), "5000 1\n");
}

TEST_F(Stress, ValidatorsFilterWhatIsDrawnAndShrunk) {
  set_validator("a != b && a % 2");
  EXPECT_THAT(stress("s += a == b;", 0, "--runs 60"), Is("AC", "rule.c rejects it"));
  EXPECT_EQ(input_of(stress("s += a >= 10;", 1)), "11 0\n");
  set_schema("{a: 0..0, b: 0..3}");
  EXPECT_THAT(stress("", 2, "--exhaustive"), Is("JE", "no valid input"));
}

TEST_F(Stress, EachInputGetsTheArgumentsOfItsGroup) {
  scratch.write(reference, adder_with("s += atoi(argv[1]);"));
  scratch.write(recipe, R"(groups:
  1-any: {args: ["5"], output_validator_args: [float_absolute_tolerance, "1"], cases: [random: 1]}
  2-small: {args: ["7"], bounds: {a: ..9}, cases: [random: 1]}
)");
  EXPECT_THAT(stress("s += a > 9 ? 6 : 7;", 0, "--runs 150"), Is("AC"));
  const Json result = stress("s += atoi(argv[1]) + (a >= 4);", 1);
  EXPECT_EQ(input_of(result), "4 0\n");
  EXPECT_EQ(result["counterexample"]["args"], Json({"7"}));
}

TEST_F(Stress, WithoutARecipeTheSettingsOnDiskApply) {
  fs::remove(scratch / recipe);
  scratch.write("sum/data/secret/test_group.yaml",
                "output_validator_args: [float_absolute_tolerance, 1]\n");
  EXPECT_THAT(stress("++s;", 0, "--runs 20"), Is("AC"));
  EXPECT_THAT(stress("s += 2;", 1), Is("WA"));
}

TEST_F(Stress, AppliesTheTimeFactor) {
  scratch.write("judge.yaml", "limits: {time: 50ms}\nlanguages: {c: {time_factor: 20}}\n");
  EXPECT_THAT(stress("while (clock() < CLOCKS_PER_SEC / 8);", 0, "--runs 1"), Is("AC"));
}

TEST_F(Stress, ShrinksATimeout) {
  scratch.write("judge.yaml", "limits: {time: 50ms}\n");
  set_schema("{a: 0..9, b: 0..0}");
  scratch.write("sum/data/secret/big.in", "9 0\n");
  scratch.write("sum/data/secret/big.ans", "9\n");
  const Json result = stress("for (volatile long i = a; i >= 6;);", 1);
  EXPECT_THAT(result, Is("TLE"));
  EXPECT_EQ(input_of(result), "6 0\n");
}

TEST_F(Stress, SaysWhenShrinkingATimeoutRunsOutOfTime) {
  scratch.write("judge.yaml", "limits: {time: 250ms}\n");
  set_schema("{a: 0..10^18, b: 0..10^18}");
  const Json result =
      stress("for (volatile long i = a; i > 123456789012345 && b > 123456789012345;);", 1);
  EXPECT_THAT(result, Is("TLE", "ran out of its time budget of 5 s"));
  EXPECT_EQ(result["counterexample"]["shrinking"], "out_of_budget");
}

TEST_F(Stress, SaysThatAProgramIsFlaky) {
  const Json result = stress(
      "struct timespec now; clock_gettime(CLOCK_REALTIME, &now); srand(now.tv_nsec); "
      "s += rand() % 8 == 0;",
      1);
  EXPECT_THAT(result, Is("WA", "The program is flaky"));
  EXPECT_EQ(result["counterexample"]["flaky"], true);
}

TEST_F(Stress, AReferenceThatFailsIsAJudgeErrorWithItsSmallestInput) {
  scratch.write(reference, adder_with("if (a >= 77) abort();"));
  const Json crash = stress("", 2, "--save");
  EXPECT_THAT(crash, Is("JE", "the reference, accepted/reference.c, gets RTE"));
  EXPECT_EQ(input_of(crash), "77 0\n");
  EXPECT_TRUE(crash["saved"].is_null());

  scratch.write("judge.yaml", "limits: {time: 50ms}\n");
  scratch.write(reference, adder_with("for (volatile long i = s; i == 0;);"));
  EXPECT_THAT(stress("", 2), Is("JE", "gets TLE"));
  EXPECT_THAT(judge("stress sum mine.c", 2).output, HasSubstr("Input\n  │ 0 0\n"));
}

TEST_F(Stress, ShrinkingPassesOverInputsOnWhichTheReferenceFails) {
  scratch.write("sum/data/sample/1.in", "50 60\n");
  scratch.write("sum/data/sample/1.ans", "110\n");
  scratch.write(reference, adder_with("if (a < 7) abort();"));
  const Json result = stress("s += 1;", 1);
  EXPECT_EQ(result["verdict"], "WA") << result;
  EXPECT_EQ(input_of(result), "7 0\n");
}

TEST_F(Stress, AReferenceMustPassTheCheckerAndTheWrittenAnswers) {
  scratch.write("sum/data/sample/1.in", "1 2\n");
  scratch.write("sum/data/sample/1.ans", "4\n");
  EXPECT_THAT(stress("", 2), Is("JE", "gets WA: line 1, token 1: expected '4', found '3'"));

  scratch.write(
      "sum/output_validator/checker.c",
      "#include <stdio.h>\nint main() { int s; scanf(\"%d\", &s); return 42 + (s > 40); }");
  const Json rejected = stress("", 2);
  EXPECT_THAT(rejected, Is("JE", "gets WA"));
  EXPECT_EQ(input_of(rejected), "0 41\n");

  scratch.write("sum/output_validator/checker.c", "int main() { return 0; }");
  const Json broken = stress("", 2);
  EXPECT_THAT(broken, Is("JE", "the checker exited with status 0"));
  EXPECT_EQ(input_of(broken), "1 2\n");
}

TEST_F(Stress, ReportsACompileError) {
  const Json result = stress("oops;", 1);
  EXPECT_THAT(result, Is("CE", "oops"));
  EXPECT_EQ(result["runs"], 0);
  EXPECT_EQ(input_of(result), "none");
}

TEST_F(Stress, WithoutASchemaGeneratorsGetFreshSeeds) {
  fs::remove(scratch / "sum/generators/input.yaml");
  scratch.write("sum/generators/pair.c",
                "#include <stdio.h>\n#include <stdlib.h>\n"
                "int main(int n, char** v) { printf(\"%d 1\\n\", atoi(v[1]) % 1000); }");
  scratch.write(recipe, "cases:\n  - generator: pair.c {seed}\n");
  EXPECT_EQ(stress("", 0, "--runs 30")["runs"], 30);
  const Json result = stress("s += a % 20 == 3;", 1, "-j 1");
  EXPECT_THAT(result, Is("WA", "shrinking needs a schema"));
  EXPECT_EQ(result["counterexample"]["shrinking"], "none");
  EXPECT_EQ(stress("s += a % 20 == 3;", 1, "-j 4"), result);
  EXPECT_THAT(judge("stress sum mine.c --exhaustive", 2).errors, HasSubstr("needs a schema"));

  scratch.write(recipe, "cases:\n  - generator: pair.c 5\n");
  EXPECT_THAT(stress("", 0), Is("AC", "no fresh inputs"));
  fs::remove(scratch / recipe);
  EXPECT_THAT(judge("stress sum mine.c", 2).errors, HasSubstr("no schema and no generator"));
}

TEST_F(Stress, OnAPracticeKitGivesNoAdviceThatOnlyAnAuthorCanFollow) {
  scratch.write("mine.c", sum_in_c);
  scratch.write("sum/data/sample/1.in", "1 2\n");
  scratch.write("sum/data/sample/1.ans", "3\n");
  judge("export sum --student --out kit", 0);
  EXPECT_THAT(
      judge("stress kit mine.c", 2).errors,
      testing::AllOf(HasSubstr("needs the whole problem"), testing::Not(HasSubstr("generators/"))));
}

TEST_F(Stress, OnABareFolderFindsTheShortestFailingTest) {
  for (const auto& [name, input] : {std::pair("1", "5000 0"), {"2", "50 0"}, {"3", "5 0"}}) {
    scratch.write(std::string("bare/") + name + ".in", input);
    scratch.write(std::string("bare/") + name + ".out", split_words(input).front());
  }
  scratch.write("digit.py", "print(input()[0])\n");
  EXPECT_EQ(judge("stress bare digit.py --json", 1).json()["counterexample"]["input"], "50 0");
}

TEST_F(Stress, RefusesWrongUsage) {
  scratch.write("mine.c", sum_in_c);
  EXPECT_THAT(judge("stress sum mine.c --runs 0", 2).errors, HasSubstr("at least 1"));
  EXPECT_THAT(judge("stress sum mine.c --runs 5 --exhaustive", 2).errors, HasSubstr("no --runs"));
  fs::remove(scratch / reference);
  EXPECT_THAT(judge("stress sum mine.c", 2).errors, HasSubstr("no reference"));
}

TEST_F(Stress, ExhaustiveTriesEveryInputOnceAndIsAProof) {
  set_schema("{a: 1..10, b: a..10}");
  const Json passed = stress("", 0, "--exhaustive");
  EXPECT_EQ(passed["runs"], 55);
  EXPECT_EQ(passed["exhaustive"], true);
  EXPECT_THAT(judge("stress sum mine.c --exhaustive", 0).output, HasSubstr("this is a proof"));
  EXPECT_THAT(stress("", 0), Is("AC", "try --exhaustive"));

  const Json failed = stress("s += a * b == 24;", 1, "--exhaustive -j 4");
  EXPECT_EQ(input_of(failed), "3 8\n");
  EXPECT_EQ(failed["runs"], 10 + 9 + 6);
}

TEST_F(Stress, StoresTheAnswersAndNotTheResults) {
  // Each run of this program prints something else.
  const std::string clock =
      "struct timespec now; clock_gettime(CLOCK_REALTIME, &now); s = now.tv_nsec;";
  scratch.write(reference, adder_with(clock));
  const Json first = stress(clock, 1)["counterexample"];
  const Json second = stress(clock, 1)["counterexample"];
  EXPECT_EQ(second["expected"], first["expected"]);
  EXPECT_NE(second["actual"], first["actual"]);
  EXPECT_NE(stress(clock, 1, "--no-cache")["counterexample"]["expected"], first["expected"]);
}

TEST_F(Stress, LongTextsAreWholeInJsonAndCutOnTheTerminal) {
  const std::string lines = "for (int i = 0; i < 5000; ++i) puts(\"7\");";
  scratch.write(reference, adder_with(lines));
  // This leaves only the hashes of the long answers in the store.
  EXPECT_THAT(stress(lines, 0, "--runs 3"), Is("AC"));
  const Json example = stress(lines + "++s;", 1)["counterexample"];
  EXPECT_EQ(example.value("expected", "").size(), 10'002U);
  EXPECT_EQ(example.value("actual", "").size(), 10'002U);
  EXPECT_LT(judge("stress sum mine.c", 1).output.size(), 1000U);
}

TEST_F(Stress, SaveAddsTheCaseOnceAndLeavesThePackageConsistent) {
  const Json first = stress("s += a == b && a > 5;", 1, "--save");
  const std::string saved = scratch.read(recipe);
  EXPECT_EQ(saved, "# Kept.\ncases:\n  - edges: [min]\n  - input: \"6 6\\n\"  # WA for mine.c\n");
  EXPECT_EQ(scratch.read("sum/data/" + first.value("saved", "") + ".ans"), "12\n");
  EXPECT_THAT(judge("gen sum --check", 0).output, Not(HasSubstr("note")));
  EXPECT_THAT(judge("run sum mine.c --json", 1).json(), Is("WA"));

  EXPECT_THAT(judge("stress sum mine.c --save --seed 2", 1).output, HasSubstr("already has"));
  EXPECT_TRUE(stress("", 0, "--save --runs 9")["saved"].is_null());
  EXPECT_EQ(scratch.read(recipe), saved);
}

TEST_F(Stress, SaveStartsARecipe) {
  fs::remove(scratch / recipe);
  stress("s += a > 5;", 1, "--save");
  EXPECT_THAT(scratch.read(recipe), HasSubstr("6 0"));
  judge("gen sum --check", 0);
}

TEST_F(Stress, ASaveThatFailsChangesNothingAndStillShowsTheInput) {
  set_validator("s > 0");
  // The validator refuses the only input that this entry can give, so no tests can be made.
  scratch.write(recipe, "cases:\n  - {random: 1, bounds: {a: 0, b: 0}}\n");
  const std::string before = scratch.read(recipe);
  const Json result = stress("s += a > 5;", 2, "--save");
  EXPECT_THAT(result, Is("WA", "Nothing was saved"));
  EXPECT_EQ(input_of(result), "6 0\n");
  EXPECT_EQ(scratch.read(recipe), before);
}

}  // namespace
}  // namespace judge::test
