#include <gmock/gmock.h>

#include <map>
#include <set>

#include "base/strings.hpp"
#include "base/yaml.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

/// Copies the course as a fresh clone has it, with no secret data, so the checkout is not written.
void copy_course(const Scratch& scratch) {
  fs::copy(source_folder() / "judge.yaml", scratch / "judge.yaml");
  fs::copy(source_folder() / "problems", scratch / "problems", fs::copy_options::recursive);
  for (const fs::directory_entry& problem : list_folder(scratch / "problems")) {
    fs::remove_all(problem.path() / "data/secret");
  }
}

std::vector<std::string> bundled_ids() {
  std::vector<std::string> ids;
  for (const fs::directory_entry& link : list_folder(source_folder() / "solutions")) {
    ids.push_back(link.path().filename());
  }
  return ids;
}

class Bundled : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { copy_course(scratch); }

  /// The ICPC format's rule: some test gets the folder's verdict, and every other test gets AC.
  void expect_filed_rightly(const fs::path& solution, const Yaml& notes) const {
    const std::map<std::string, std::string> verdict_of = {{"accepted", "AC"},
                                                           {"wrong_answer", "WA"},
                                                           {"time_limit_exceeded", "TLE"},
                                                           {"run_time_error", "RTE"}};
    const std::string folder = solution.parent_path().filename();
    const std::string& expected = verdict_of.at(folder);
    SCOPED_TRACE(solution);

    const CommandResult run = run_judge(scratch, {"run", GetParam(), solution, "--json"});
    ASSERT_EQ(run.status, expected == "AC" ? 0 : 1) << run;
    const Json result = run.json();
    EXPECT_EQ(result["verdict"], expected);
    std::set<std::string> verdicts;
    std::string messages;
    for (const Json& test : result["tests"]) {
      verdicts.insert(test["verdict"].get<std::string>());
      messages += test["message"].get<std::string>() + "\n";
    }
    EXPECT_THAT(verdicts, testing::Each(testing::AnyOf("AC", expected)));
    if (const Yaml message = notes[folder + "/" + solution.filename().string()]["message"]) {
      EXPECT_THAT(messages, testing::HasSubstr(message.text()));
    }
  }

  Scratch scratch;
};

TEST_P(Bundled, EveryFiledSolutionGetsItsVerdict) {
  const fs::path solutions = source_folder() / "solutions" / GetParam();
  const Yaml notes = Yaml::load(solutions / "submissions.yaml");
  for (const Yaml::Entry& note : notes.entries()) {
    EXPECT_TRUE(fs::exists(solutions / note.key.text())) << note.key.text();
  }
  for (const fs::directory_entry& folder : list_folder(solutions)) {
    if (!folder.is_directory()) continue;
    for (const fs::directory_entry& solution : list_folder(folder)) {
      expect_filed_rightly(solution, notes);
    }
  }
}

TEST_P(Bundled, TheRecipeGivesTheLockedData) {
  const std::string lock = "problems/" + GetParam() + "/generators/tests.lock";
  const CommandResult run = run_judge(scratch, {"gen", GetParam()});
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_TRUE(scratch.read(lock) == read_file(source_folder() / lock))
      << "Run judge gen, and commit " << lock;
}

INSTANTIATE_TEST_SUITE_P(Problem, Bundled, testing::ValuesIn(bundled_ids()),
                         [](const auto& test) { return test.param; });

/// By student and problem: a verdict, or "none".
using VerdictTable = std::map<std::string, std::map<std::string, std::string>>;

/// The table in examples/README.md, whose cells read "AC" or "WA: the reason".
VerdictTable documented_verdicts() {
  VerdictTable table;
  std::vector<std::string> heading;
  for (const std::string& line : split_lines(read_file(source_folder() / "examples/README.md"))) {
    if (!line.starts_with("| ")) continue;
    std::vector<std::string> cells;
    for (const std::string& cell : split(line.substr(1, line.size() - 2), '|')) {
      cells.emplace_back(trim(cell.substr(0, cell.find(':'))));
    }
    for (size_t i = 1; i < heading.size(); ++i) table[cells[0]][heading[i]] = cells.at(i);
    if (heading.empty()) heading = cells;
  }
  return table;
}

TEST(ExampleClass, GetsTheVerdictsThatItsReadmeLists) {
  const Scratch scratch;
  copy_course(scratch);
  const CommandResult run = run_judge(scratch, {"grade", source_folder() / "examples/class"});
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.output, testing::HasSubstr("jo/homework3.c"));

  VerdictTable table;
  std::set<std::string> seen;
  const Json results = Json::parse(scratch.read("graded/results.json"));
  for (const Json& student : results["students"]) {
    for (const auto& [problem, result] : student["problems"].items()) {
      const std::string verdict = result.is_null() ? "none" : result["verdict"].get<std::string>();
      table[student["id"].get<std::string>()][problem] = verdict;
      seen.insert(verdict);
    }
  }
  EXPECT_EQ(table, documented_verdicts());
  EXPECT_THAT(seen,
              testing::UnorderedElementsAre("AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "none"));
}

/// A package whose checker is the example in docs/checkers.md.
void write_coins_problem(const Scratch& scratch) {
  const std::string page = read_file(source_folder() / "docs/checkers.md");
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
