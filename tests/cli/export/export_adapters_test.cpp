// The programs of other judges, wrapped so that an ICPC package can hold them.

#include "tests/cli/export/export_fixture.hpp"

namespace judge::test {
namespace {

struct Adapted {
  std::string protocol;
  /// C, in which `over(a, b)` is how much the number in one file is above that in the other.
  std::string body;
  /// Of a solution that is one too high on the second of two tests.
  std::string near_result;
};

void PrintTo(const Adapted& adapted, std::ostream* stream) { *stream << adapted.protocol; }

class AdaptedChecker : public Exported, public testing::WithParamInterface<Adapted> {};

TEST_P(AdaptedChecker, GivesTheSameResultsAndFindsItsExtraFile) {
  set_package(numbered_pairs({"1", "2"}));
  add({{"config.yaml", "checker_type: " + GetParam().protocol +
                           "\nchecker: check.c\njudge_extra_files: [table.txt]\n"},
       {"table.txt", "7\n"},
       {"check.c", R"(#include <stdio.h>
#include <stdlib.h>
static long total(const char* name) {
  long sum = 0, number;
  for (FILE* file = fopen(name, "r"); fscanf(file, "%ld", &number) == 1;) sum += number;
  return sum;
}
static long over(const char* a, const char* b) { return total(a) - total(b) + total("table.txt") - 7; }
static int percent(long by) { return by == 0 ? 100 : by == 1 ? 50 : 0; }
int main(int argc, char** argv) {)" +
                       GetParam().body + "}\n"}});
  EXPECT_THAT(results_on(package, {scratch.write("near.py", wrong_for("2"))}),
              testing::ElementsAre(testing::EndsWith(GetParam().near_result)));
  expect_same_results({"2"});
}

INSTANTIATE_TEST_SUITE_P(
    Protocols, AdaptedChecker,
    testing::Values(Adapted{"lemon",
                            R"(fprintf(fopen(argv[5], "w"), "%d",
                           percent(over(argv[2], argv[3])) * atoi(argv[4]) / 100);)",
                            " 75/100"},
                    Adapted{"hustoj", "return over(argv[3], argv[2]) != 0;", "WA 50/100"},
                    Adapted{"syzoj", R"(printf("%d", percent(over("user_out", "answer")));)",
                            " 75/100"},
                    Adapted{"qduoj", "return over(argv[2], argv[1]) != 0;", "WA 50/100"}),
    [](const testing::TestParamInfo<Adapted>& each) { return each.param.protocol; });

TEST_F(Exported, ATestlibInputValidatorStillAcceptsAndRejects) {
  const std::vector<std::pair<File, std::string>> validators{
      {{"files/v.c", R"(#include "testlib.h"
int main(void) { int a; scanf("%d", &a); return a > 4 ? quit(3, "FAIL too large") : 0; })"},
       "c.gcc"},
      {{"files/v.py", "exit(3 if int(input().split()[0]) > 4 else 0)\n"}, "python.3"}};
  for (const auto& [source, type] : validators) {
    set_polygon(fmt::format(R"(<validators><validator><source path="{}" type="{}"/></validator>
                               </validators>)",
                            source.name, type),
                "");
    add({source});
    ASSERT_EQ(export_as("--format=2025-09").status, 0);
    scratch.write("out/data/invalid_input/large.in", "5 10\n");
    scratch.write("out/data/invalid_input/small.in", "4 10\n");
    EXPECT_THAT(errors_of_export(),
                testing::ElementsAre(testing::HasSubstr("no accepted solution"),
                                     testing::HasSubstr("small.in: this input should be invalid")))
        << type;
  }
}

TEST_F(Exported, ASolutionThatMayBeSlowNeedNotBe) {
  set_polygon(R"(<solutions>
      <solution tag="main"><source path="a.py" type="python.3"/></solution>
      <solution tag="time-limit-exceeded-or-accepted"><source path="b.py" type="python.3"/></solution>
      </solutions>)",
              "");
  add({{"a.py", std::string(sum_in_python)}, {"b.py", std::string(sum_in_python)}});
  ASSERT_EQ(export_as("--format=2025-09").status, 0);
  EXPECT_THAT(errors_of_export(), testing::IsEmpty());
  EXPECT_TRUE(fs::exists(scratch / "out/submissions/brute_force_or_accepted/b.py"));
}

}  // namespace
}  // namespace judge::test
