#include <gmock/gmock.h>

#include <set>

#include "tests/support/command.hpp"

namespace judge::test {
namespace {

/// The course as a fresh clone has it, with no secret data, so the checkout is not written.
void init_course(const Scratch& scratch) {
  const CommandResult made = run_judge(scratch, {"init", "."});
  ASSERT_EQ(made.status, 0) << made;
}

std::vector<std::string> bundled_ids() {
  std::vector<std::string> ids;
  for (const fs::directory_entry& link : list_folder(source_folder() / "solutions")) {
    ids.push_back(link.path().filename());
  }
  return ids;
}

class Bundled : public testing::TestWithParam<std::string> {};

TEST_P(Bundled, PassesVerifyWithEverySolutionRun) {
  const Scratch scratch;
  init_course(scratch);
  const CommandResult run = run_judge(scratch, {"verify", GetParam(), "--json"});
  ASSERT_EQ(run.status, 0) << run;
  const Json found = run.json()["problems"][0];
  EXPECT_EQ(found["warnings"], Json::array());
  std::set<std::string> verdicts;
  for (const Json& solution : found["submissions"])
    verdicts.insert(solution["verdict"].get<std::string>());
  EXPECT_THAT(verdicts, testing::UnorderedElementsAre("AC", "WA", "TLE", "RTE"));
}

INSTANTIATE_TEST_SUITE_P(Problem, Bundled, testing::ValuesIn(bundled_ids()),
                         [](const auto& test) { return test.param; });

/// A package whose checker is the example in docs/author/checkers.md.
void write_coins_problem(const Scratch& scratch) {
  const std::string page = read_file(source_folder() / "docs/author/checkers.md");
  const size_t start = page.find('\n', page.find("```cpp"));
  scratch.write("coins/output_validator/checker.cpp",
                page.substr(start, page.find("```", start) - start));
  scratch.write("coins/problem.yaml", "problem_format_version: 2025-09\nname: Coins\n");
  scratch.write("coins/data/secret/1.in", "7\n");
  scratch.write("coins/data/secret/1.ans", "2\n3 4\n");
}

TEST(DocumentedChecker, AcceptsAnyBestAnswerAndNamesTheRuleThatBroke) {
  const Scratch scratch;
  write_coins_problem(scratch);
  const auto judged = [&](const std::string& output) {
    scratch.write("coins.py", "print('" + output + "')\n");
    return run_judge(scratch, {"run", "./coins", "coins.py", "--json"}).json()["tests"][0];
  };
  EXPECT_EQ(judged("2 4 3")["verdict"], "AC");
  EXPECT_EQ(judged("2 3 3")["message"],
            "the coins add up to 6, not 7 (rule: the coins pay the price)");
  EXPECT_EQ(judged("3 1 3 3")["message"],
            "the count is 3, but 2 is possible (rule: as few coins as possible)");
}

}  // namespace
}  // namespace judge::test
