#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view leap_reference = R"(#include <stdio.h>
int main(void) {
  long long year;
  scanf("%lld", &year);
  int is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  printf("%d\n", 365 + is_leap);
}
)";

/// The days in a year, with the tests 2023 and 2024 only.
class Mutate : public SumProblem {
 protected:
  Mutate() {
    set_only_test("2023\n", "365\n");
    scratch.write("sum/data/secret/2.in", "2024\n");
    scratch.write("sum/data/secret/2.ans", "366\n");
    scratch.write("sum/submissions/accepted/days.c", leap_reference);
    set_years("1500..2030");
  }

  void set_years(const std::string& range) const {
    scratch.write("sum/generators/input.yaml", "input:\n  - year: {int: " + range + "}\n");
  }

  void set_python_reference(std::string_view source) const {
    fs::remove_all(scratch / "sum/submissions");
    scratch.write("sum/submissions/accepted/days.py", source);
  }

  Json mutate(int status, const std::vector<std::string>& options = {}) const {
    std::vector<std::string> args{"mutate", "sum", "--json"};
    args.insert(args.end(), options.begin(), options.end());
    const CommandResult run = run_judge(scratch, args);
    EXPECT_EQ(run.status, status) << run;
    return run.json();
  }

  static Json survivor(const Json& result, const std::string& change) {
    for (const Json& one : result["survivors"]) {
      if (one["change"] == change) return one;
    }
    ADD_FAILURE() << change << " did not survive: " << result;
    return {};
  }
};

TEST_F(Mutate, FixMakesTwoTestsCatchMistakesThatWereNoMutants) {
  const std::vector<std::string> mistakes{
      "print(365 + (y % 4 == 0 and y % 25 != 0))",
      "print(365 + (str(y)[-2:] in ['%02d' % i for i in range(0, 100, 4)]))",
      "print(365 + (y % 4 == 0 and (y % 100 != 0 or y % 1000 == 0)))"};
  for (const std::string& mistake : mistakes) {
    EXPECT_THAT(judge_source("wrong.py", "y = int(input())\n" + mistake), Is("AC"));
  }
  const Json found = mutate(1);
  EXPECT_EQ(found["mutants"], found["killed"].get<size_t>() + found["survivors"].size());
  EXPECT_EQ(survivor(found, "'|| year % 400 == 0' is dropped")["witness"], "1600\n");
  EXPECT_EQ(survivor(found, "every 32-bit integer becomes 16 bits wide")["status"], "equivalent");
  EXPECT_FALSE(fs::exists(scratch / "sum/generators/tests.yaml"));

  const Json fixed = mutate(0, {"--fix"});
  EXPECT_THAT(fixed["added"].size(), testing::AllOf(testing::Gt(0U), testing::Le(8U)));
  EXPECT_EQ(scratch.read("sum/data/secret/2.in"), "2024\n");
  EXPECT_EQ(run_judge(scratch, {"gen", "sum", "--check"}).status, 0);
  for (const std::string& mistake : mistakes) {
    EXPECT_THAT(judge_source("wrong.py", "y = int(input())\n" + mistake), Is("WA")) << mistake;
  }
  const std::string recipe = scratch.read("sum/generators/tests.yaml");
  EXPECT_EQ(mutate(0, {"--fix"})["added"], Json::array());
  EXPECT_EQ(scratch.read("sum/generators/tests.yaml"), recipe);
}

TEST_F(Mutate, WithoutAnExhaustiveSearchNothingIsCalledEquivalent) {
  set_years("1..10^18");
  scratch.write("sum/submissions/accepted/days.c", R"(#include <stdio.h>
int main(void) { long long y; scanf("%lld", &y); int days = y - 1658; printf("%lld\n", y < 0 ? 0 : days + y - days - 1658); })");
  const Json found = mutate(1);
  const Json narrow = survivor(found, "'long long' becomes 'int' for y");
  EXPECT_EQ(narrow["witness"], "2147483648\n");
  EXPECT_EQ(survivor(found, "'<' becomes '<='")["status"], "no witness found");
  EXPECT_EQ(survivor(found, "'<' becomes '<='")["witness"], nullptr);
  EXPECT_THAT(found.dump(), Not(HasSubstr("equivalent")));
}

TEST_F(Mutate, APythonReferenceIsMutatedAndTheReportShowsEachHole) {
  set_years("2023..2030");
  set_python_reference("print(min(int(input()) - 1658, 366))\n");
  const CommandResult run = run_judge(scratch, {"mutate", "sum"});
  EXPECT_EQ(run.status, 1) << run;
  EXPECT_THAT(run.output, HasSubstr("Hole: days.py:1:32: '366' becomes '367'"));
  EXPECT_THAT(run.output, HasSubstr("+ print(min(int(input()) - 1658, 367))"));
  EXPECT_THAT(run.output, HasSubstr("│ 2025\n"));
  EXPECT_THAT(run.output, HasSubstr("mutate sum --fix"));
}

TEST_F(Mutate, FixKeepsToThePackagesOwnGroupsAndFormat) {
  set_years("2023..2030");
  set_python_reference("print(min(int(input()) - 1658, 366))\n");
  for (const std::string version : {"2025-09", "legacy"}) {
    const bool is_legacy = version == "legacy";
    set_only_test("2023\n", "365\n");
    fs::rename(scratch / "sum/data/secret", scratch / "group");
    scratch.write("sum/problem.yaml", "problem_format_version: " + version + "\n");
    scratch.write(is_legacy ? "group/testdata.yaml" : "group/test_group.yaml",
                  is_legacy ? "output_validator_flags: float_tolerance 0\n"
                            : "output_validator_args: [float_tolerance, '0']\n");
    fs::create_directory(scratch / "sum/data/secret");
    fs::rename(scratch / "group", scratch / "sum/data/secret/all");
    EXPECT_THAT(mutate(0, {"--fix"})["added"][0]["name"].dump(), HasSubstr("secret/all/input-"));
    EXPECT_THAT(judge_source("a.py", "print(min(int(input()) - 1658.0, 366.0))"), Is("AC"));
    EXPECT_THAT(judge_source("b.py", "print(365)"), Is("WA"));
  }
}

TEST_F(Mutate, FixUpdatesAnOutdatedLockAndDoesNotAskForThat) {
  set_years("2023..2030");
  set_python_reference("print(min(int(input()) - 1658, 366))\n");
  set_only_test("2023\n", "365\n");
  scratch.write("sum/generators/tests.yaml", "cases:\n  - input: '2024'\n");
  ASSERT_EQ(run_judge(scratch, {"gen", "sum"}).status, 0);
  scratch.write("sum/generators/tests.yaml", "cases:\n  - input: '2023'\n");
  EXPECT_THAT(mutate(1)["notes"].dump(), HasSubstr("tests.lock"));
  EXPECT_THAT(mutate(0, {"--fix"})["notes"].dump(), Not(HasSubstr("tests.lock")));
  EXPECT_EQ(run_judge(scratch, {"gen", "sum", "--check"}).status, 0);
}

TEST_F(Mutate, MutantsThatDoNotCompileAreNotKilled) {
  scratch.write("sum/submissions/accepted/days.c", R"(#include <stdio.h>
int main(void) { const char *days[] = {"366", "365"}; int y; scanf("%d", &y); puts(*(y % 2 + days)); })");
  set_years("2023..2024");
  const Json result = mutate(0);
  EXPECT_EQ(result["not_compiled"], 1) << "A pointer cannot be taken from a number.";
  EXPECT_EQ(result["mutants"], result["killed"].get<size_t>() + result["survivors"].size());
}

TEST_F(Mutate, WithNoWayToMakeInputsSurvivorsAreStillListed) {
  fs::remove_all(scratch / "sum/generators");
  const Json found = mutate(0, {"--mutants", "12"});
  EXPECT_EQ(found["mutants"].get<int>() + found["not_compiled"].get<int>(), 12);
  EXPECT_EQ(found["survivors"][0]["status"], "no witness found");
  EXPECT_THAT(found["notes"].dump(), HasSubstr("no schema"));
}

TEST_F(Mutate, AReferenceThatFailsATestIsAnError) {
  set_python_reference("print(365)\n");
  const CommandResult run = run_judge(scratch, {"mutate", "sum"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.errors, HasSubstr("gets WA on secret/2"));
}

}  // namespace
}  // namespace judge::test
