// Drafting a schema from tests, and what the other commands then do.

#include <gmock/gmock.h>

#include "tests/cli/files/json_schemas.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class SchemaCommand : public testing::Test {
 protected:
  CommandResult judge(const std::string& command, int status = 0) const {
    CommandResult run = run_judge(scratch, split_words(command));
    EXPECT_EQ(run.status, status) << command << "\n" << run;
    return run;
  }

  /// A teacher's folder for "print the greatest", typed in several editors.
  void write_folder() const {
    scratch.write("max/1.in", "3\r\n4 9 2\r\n");
    scratch.write("max/1.ans", "9\n");
    scratch.write("max/2.in", "1\n7");
    scratch.write("max/2.ans", "7\n");
    scratch.write("max/3.in", "5\n1  3 1 2 8 \n\n");
    scratch.write("max/3.ans", "8\n");
    scratch.write("right.c", greatest_of("n"));
    scratch.write("wrong.c", greatest_of("(n > 1 ? n - 1 : n)"));
  }

  static std::string greatest_of(const std::string& count) {
    return "#include <stdio.h>\nint main(void) { int n, x, best = 0; scanf(\"%d\", &n);\n"
           "for (int i = 0; i < " +
           count +
           "; ++i) { scanf(\"%d\", &x); if (x > best) best = x; }\nprintf(\"%d\\n\", best); }\n";
  }

  /// Gives "sum" a validator that demands this of a and b.
  void write_validator(const std::string& condition) const {
    scratch.write("sum/input_validators/v.c",
                  "#include <stdio.h>\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b);\n"
                  "return " +
                      condition + " ? 42 : 43; }\n");
  }

  /// Writes "sum" with a recipe whose generator prints these Python values.
  void write_recipe(const std::string& values) const {
    write_sum_problem(scratch, "limits: {time_limit: 5}\n");
    scratch.write("sum/submissions/accepted/sum.c", sum_in_c);
    scratch.write("sum/generators/gen.py", "import time\nprint(" + values + ")\n");
    scratch.write("sum/generators/tests.yaml", "cases:\n  - generator: gen.py\n");
  }

  void expect_refusal_to_save(const std::string& reason) const {
    const CommandResult run = judge("schema sum --write", 2);
    EXPECT_THAT(run.output, HasSubstr("input:\n"));
    EXPECT_THAT(run.errors, AllOf(HasSubstr("The draft was not saved."), HasSubstr(reason)));
    EXPECT_FALSE(fs::exists(scratch / "sum/generators/input.yaml"));
    judge("run sum sum/submissions/accepted/sum.c");
  }

  Scratch scratch;
};

TEST_F(SchemaCommand, GivesAPlainFolderOfTestsASmallestFailingInput) {
  write_folder();
  EXPECT_THAT(judge("stress max right.c", 2).errors, HasSubstr("judge schema max --write"));
  const CommandResult shown = judge("schema max");
  EXPECT_THAT(shown.output, HasSubstr("- a: {int: 1..9, count: n}"));
  EXPECT_THAT(shown.errors, AllOf(HasSubstr("accepts all 3 tests"), Not(HasSubstr("max/1.in")),
                                  HasSubstr("max/2.in:2: the last line has no line feed"),
                                  HasSubstr("max/3.in:2: this line has a space too many")));
  EXPECT_FALSE(fs::exists(scratch / "max/generators"));

  EXPECT_THAT(judge("schema max --write").errors, HasSubstr("max/submissions/accepted"));
  EXPECT_EQ(scratch.read("max/generators/input.yaml"), shown.output);
  EXPECT_EQ(scratch.read("max/2.in"), "1\n7");

  // Without a reference, the tests are still tried.
  EXPECT_THAT(judge("stress max wrong.c", 1).output, HasSubstr("needs a reference"));
  EXPECT_THAT(judge("stress max right.c", 2).errors, HasSubstr("no reference"));
  EXPECT_EQ(
      judge("stress max wrong.c --against right.c --json", 1).json()["counterexample"]["input"],
      "2\n1 2\n");
  scratch.write("max/submissions/accepted/right.c", scratch.read("right.c"));
  judge("stress max right.c --runs 20");
  EXPECT_THAT(judge("verify max").output,
              testing::AllOf(HasSubstr("warning: max/2.in:2: the last line has no"),
                             testing::Not(HasSubstr("n reaches its lower bound"))));
}

TEST_F(SchemaCommand, SaysWhenAProgramFailsOnlyOnUntidySpacing) {
  write_folder();
  scratch.write("max/std.c", scratch.read("right.c"));
  judge("schema max --write");
  scratch.write("picky.py", "input()\nprint(max(map(int, input().split(' '))))\n");
  EXPECT_THAT(judge("stress max picky.py", 1).output, HasSubstr("once its spacing is"));
}

TEST_F(SchemaCommand, NeverOverwritesASchema) {
  write_sum_problem(scratch);
  scratch.write("sum/generators/input.yaml", "input: [unfinished");
  EXPECT_THAT(judge("schema sum --write", 2).errors, HasSubstr("has a schema already"));
  EXPECT_THAT(judge("schema sum").output, HasSubstr("input:\n"));
  EXPECT_EQ(scratch.read("sum/generators/input.yaml"), "input: [unfinished");
}

TEST_F(SchemaCommand, SavesNoDraftThatWouldStopARecipe) {
  write_recipe("7, 5, ''");
  expect_refusal_to_save("1 test does not");

  write_recipe("7, 5");
  scratch.write("sum/data/secret/1.in", "4  4\n");
  scratch.write("sum/data/secret/1.ans", "8\n");
  expect_refusal_to_save("sum/data/secret/1.in:1");

  write_recipe("time.time_ns() // 1000 % 10**9, 5");
  expect_refusal_to_save("generated again");

  write_recipe("7, 5");
  judge("schema sum --write");
  judge("run sum sum/submissions/accepted/sum.c");
}

TEST_F(SchemaCommand, UntidyTestsAreAFaultInAnIcpcPackage) {
  write_sum_problem(scratch);
  scratch.write("sum/data/sample/1.in", "1 2 \n");
  EXPECT_THAT(judge("schema sum", 1).errors,
              AllOf(HasSubstr("an error in an ICPC package"), HasSubstr("draft was not saved")));
}

TEST_F(SchemaCommand, GoesOnWithoutARecipesTestsOnlyIfTheyWaitForASchema) {
  write_recipe("7, 5");
  scratch.write("sum/generators/tests.yaml", "cases:\n  - generatr: gen.py\n");
  const CommandResult broken = judge("schema sum", 2);
  EXPECT_EQ(broken.output, "");
  EXPECT_THAT(broken.errors, HasSubstr("tests.yaml:2"));

  scratch.write("sum/generators/tests.yaml", "cases:\n  - random: 2\n  - generatr: gen.py\n");
  EXPECT_THAT(judge("schema sum --write").errors,
              AllOf(HasSubstr("The recipe needs a schema"), HasSubstr("tests.yaml:3")));
}

TEST_F(SchemaCommand, ShowsADraftThatCannotBeSaved) {
  write_folder();
  scratch.write("max/generators", "a file");
  const CommandResult run = judge("schema max --write --json", 2);
  EXPECT_THAT(run.json().value("text", ""), HasSubstr("count: n"));
  EXPECT_THAT(run.json().value("save_failure", ""), HasSubstr("generators"));
  expect_schemas_accept({{"schema", run.output}}, SchemaKeys::closed);
}

TEST_F(SchemaCommand, AReferenceThatHangsGivesTheSameDraftAsOneThatCrashes) {
  write_sum_problem(scratch, "limits: {time_limit: 0.1}\n");
  fs::remove_all(scratch / "sum/data");
  for (const char* input : {"4\n1 5 9 20\n", "5\n2 3 7 8 30\n", "6\n5 6 11 13 17 25\n"}) {
    const std::string name = std::string("sum/data/secret/") + *input;
    scratch.write(name + ".in", input);
    scratch.write(name + ".ans", "");
  }
  const auto draft_if_unsorted = [&](const std::string& statement) {
    scratch.write("sum/submissions/accepted/a.c",
                  "#include <stdio.h>\nint main(void) { int x, last = 0; scanf(\"%d\", &x);\n"
                  "for (; scanf(\"%d\", &x) == 1; last = x) if (x < last) " +
                      statement + " }\n");
    return judge("schema sum").output;
  };
  const std::string after_crashes = draft_if_unsorted("return 1;");
  EXPECT_THAT(after_crashes, HasSubstr("count: n, sorted: true"));
  EXPECT_EQ(draft_if_unsorted("for (;;);"), after_crashes);
}

TEST_F(SchemaCommand, AsksTheValidatorsAndTheReference) {
  write_sum_problem(scratch);
  scratch.write("sum/submissions/accepted/sum.c", sum_in_c);
  fs::remove_all(scratch / "sum/data/secret");
  scratch.write("sum/data/secret/large.in", "987 -41\n");
  scratch.write("sum/data/secret/large.ans", "946\n");
  write_validator("a <= 1000 && b >= -45");
  const CommandResult good = judge("schema sum --json");
  const std::string text = good.json()["text"];
  EXPECT_THAT(text, AllOf(HasSubstr("..1000}"), HasSubstr("{int: -41..")));
  EXPECT_GT(good.json()["validators"]["tried"], 10);
  EXPECT_EQ(good.json()["reference"]["tried"], good.json()["validators"]["tried"]);

  write_validator("(a + b) % 7 != 4");
  const CommandResult lacking = judge("schema sum --json --write", 1);
  EXPECT_GT(lacking.json()["validators"]["refused"], 0);
  EXPECT_THAT(scratch.read("sum/generators/input.yaml"), HasSubstr("validators refuse"));
  expect_schemas_accept({{"schema", good.output}, {"schema", lacking.output}}, SchemaKeys::closed);

  EXPECT_THAT(lacking.output, Not(HasSubstr("fits no single group")));
  scratch.write("sum/data/secret/test_group.yaml", "input_validator_args: [large]\n");
  EXPECT_THAT(judge("schema sum", 1).errors, HasSubstr("fits no single group"));
}

TEST_F(SchemaCommand, GuessesARuleAndNamesATestThatTheValidatorsRefuse) {
  write_sum_problem(scratch);
  fs::remove_all(scratch / "sum/data");
  for (const char* input : {"1 1\n", "90 10\n", "7 93\n", "0 0\n"}) {
    const std::string name = std::string("sum/data/secret/") + *input;
    scratch.write(name + ".in", input);
    scratch.write(name + ".ans", "");
  }
  scratch.write("sum/data/sample/1.in", "1 1\n");
  scratch.write("sum/data/sample/1.ans", "2\n");
  write_validator("a + b <= 100");
  const CommandResult guessed = judge("schema sum");
  EXPECT_THAT(guessed.output, HasSubstr("require: \"x + y <= 100\""));
  EXPECT_THAT(guessed.errors, Not(HasSubstr("input validators refuse")));

  write_validator("a + b > 0");
  const CommandResult named = judge("schema sum --json", 1);
  ASSERT_EQ(named.json()["invalid"].size(), 1U);
  EXPECT_EQ(named.json()["invalid"][0]["file"], "sum/data/secret/0.in");
  EXPECT_GT(named.json()["validators"]["tried"], 10);
  expect_schemas_accept({{"schema", named.output}}, SchemaKeys::closed);
}

TEST_F(SchemaCommand, NamesWhatNoSchemaCanAccept) {
  scratch.write("names/1.in", "2\nada\nbo\n");
  scratch.write("names/2.in", "3\neli\nrené\ncy\n");
  for (const char* name : {"names/1.ans", "names/2.ans", "none/1.in", "none/1.ans"})
    scratch.write(name, "\n");
  const CommandResult run = judge("schema names", 1);
  EXPECT_THAT(run.output, HasSubstr("repeat: n"));
  EXPECT_THAT(run.errors,
              HasSubstr("names/2.in:3: this line has a character that is not printable"));
  EXPECT_THAT(judge("schema none", 2).errors, HasSubstr("no test with an input"));
}

}  // namespace
}  // namespace judge::test
