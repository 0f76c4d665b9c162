// The forms of a schema that first-week exercises need, through the real program.

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "tests/cli/files/json_schemas.hpp"
#include "tests/generators/example_schemas.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

class SchemaForms : public testing::Test {
 protected:
  SchemaForms() {
    scratch.write("p/problem.yaml",
                  "problem_format_version: 2025-09\nname: P\nlimits: {time_limit: 1}\n"
                  "constants: {most: 1000, longest: 6}\n");
    scratch.write("p/submissions/accepted/p.c", "int main(void) { return 0; }\n");
  }

  CommandResult generate(const std::string& schema, const std::string& cases) const {
    scratch.write("p/generators/input.yaml", schema);
    scratch.write("p/generators/tests.yaml", "cases: " + cases + "\n");
    return run_judge(scratch, {"gen", "p"});
  }

  Scratch scratch;
};

TEST_F(SchemaForms, EveryExampleOfTheManualGenerates) {
  const std::vector<std::string> examples =
      fenced_blocks(read_file(source_folder() / "docs/author/schema.md"), "yaml");
  EXPECT_GE(examples.size(), 7U);
  for (const std::string& example : examples) {
    const CommandResult run =
        generate(example, "[{random: 2, size: 3..6}, {edges: [min, max], size: 5}]");
    EXPECT_THAT(run.output, HasSubstr("p: 4 tests")) << example << run;
  }
}

TEST_F(SchemaForms, AnotherCompilerDrawsTheSameBytes) {
  for (const char* lines :
       {gen::typed_forms, gen::ruled_forms, gen::counted_forms, gen::cell_forms}) {
    ASSERT_EQ(
        generate(std::string("input:") + lines, "[random: 10, {random: 20, shape: any}]").status,
        0);
    const CommandResult other =
        run_command(scratch.path(), {binary_folder() / "other_compiler", "p/generators"});
    const std::vector<std::string> inputs = split_lines(other.output);
    EXPECT_EQ(inputs.size(), 30U) << other;
    EXPECT_THAT(split_lines(read_file(scratch / "p/generators/tests.lock")),
                testing::IsSupersetOf(inputs));
  }
}

TEST_F(SchemaForms, NumbersUntilZeroGetASmallestFailingInput) {
  scratch.write("p/submissions/accepted/p.c", R"(#include <stdio.h>
int main(void) {
  int x, best = 0;
  while (scanf("%d", &x) == 1 && x != 0) best = x > best ? x : best;
  printf("%d\n", best);
}
)");
  scratch.write("last.c", R"(#include <stdio.h>
int main(void) {
  int x, last = 0;
  while (scanf("%d", &x) == 1 && x != 0) last = x;
  printf("%d\n", last);
}
)");
  const CommandResult run =
      generate("input:\n  - xs: {repeat: 0..longest, until: 0, lines: [{x: {int: 1..{{most}}}}]}\n",
               "[{edges: [max], size: longest}, {random: 3, bounds: {x: most-9..}}]");
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_EQ(read_file(scratch / "p/data/secret/edge-6-max.in"),
            "1000\n1000\n1000\n1000\n1000\n1000\n0\n");
  const Json found =
      run_judge(scratch, split_words("stress p last.c --no-diagnosis --json")).json();
  EXPECT_EQ(found["counterexample"]["input"], "2\n1\n0\n") << found;
}

TEST_F(SchemaForms, ConditionsOnSingleCharactersPointToAPattern) {
  const CommandResult run = generate(R"(input:
  - s: {string: "0-9-", length: 10, require: "s[1] == '2' and s[2] == '0' and s[3] == '2' and
        s[5] == '-' and s[6] == '1' and s[7] == '2' and s[8] == '-' and s[9] == '3'"}
)",
                                     "[random: 1]");
  EXPECT_EQ(run.status, 2) << run;
  EXPECT_THAT(run.errors, HasSubstr("Describe the string with 'pattern'"));
}

}  // namespace
}  // namespace judge::test
