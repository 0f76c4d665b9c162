#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "base/strings.hpp"
#include "tests/cli/format_fixture.hpp"

namespace judge::test {

constexpr const char* modern_head = "problem_format_version: 2025-09\nlimits: {time_limit: 1.5}\n";

class Exported : public FormatTest {
 protected:
  /// The input of the nth is n and 10.
  void set_icpc(const std::string& yaml, const std::vector<std::string>& tests) {
    std::vector<File> files = numbered_pairs(tests);
    for (File& file : files) file.name = "data/" + replace_all(file.name, ".out", ".ans");
    set_package(files);
    add({{"problem.yaml", yaml}, {"submissions/accepted/sum.py", std::string(sum_in_python)}});
  }

  /// Replaces the last export.
  CommandResult export_as(const std::string& option, const std::string& out = "out") const {
    fs::remove_all(scratch / out);
    return run_judge(scratch, {"export", package, option, "--out", out});
  }

  /// What judge verify finds in the last export.
  std::vector<std::string> errors_of_export() const {
    const Json found = run_judge(scratch, {"verify", "out", "--json"}).json();
    return found["problems"][0]["errors"].get<std::vector<std::string>>();
  }

  /// The verdict and the score of each solution.
  std::vector<std::string> results_on(const std::string& problem,
                                      const std::vector<std::string>& solutions) const {
    std::vector<std::string> results;
    for (const std::string& solution : solutions) {
      const CommandResult run = run_judge(scratch, {"run", problem, solution, "--json"});
      EXPECT_LT(run.status, 2) << run;
      if (run.status >= 2) continue;
      const Json result = run.json();
      results.push_back(fmt::format("{} {:.9g}/{}", result["verdict"].get<std::string>(),
                                    result["score"].get<double>(), result["max_score"].dump()));
    }
    return results;
  }

  /// Tries a right solution, and one that is one too high for each list of first numbers.
  void expect_same_results(const std::vector<std::string>& mistakes,
                           const std::vector<std::string>& formats = {"2025-09", "legacy"}) const {
    std::vector<std::string> solutions{scratch.write("right.py", sum_in_python),
                                       scratch.write("far.py", "input()\nprint(0)\n")};
    for (const std::string& numbers : mistakes) {
      solutions.push_back(
          scratch.write(std::to_string(solutions.size()) + ".py", wrong_for(numbers)));
    }
    const std::vector<std::string> own = results_on(package, solutions);
    for (const std::string& format : formats) {
      const CommandResult run = export_as("--format=" + format);
      ASSERT_EQ(run.status, 0) << run;
      EXPECT_EQ(results_on("out", solutions), own) << format;
    }
  }

  void set_polygon(const std::string& assets, const std::string& groups) {
    set_package({{"problem.xml", R"(<problem short-name="sum"><judging><testset name="tests">
      <time-limit>1000</time-limit><memory-limit>134217728</memory-limit><test-count>4</test-count>
      <input-path-pattern>tests/%d.in</input-path-pattern>
      <answer-path-pattern>tests/%d.out</answer-path-pattern>
      <tests><test sample="true" group="0" points="0"/><test group="z" points="10"/>
        <test group="b" points="15"/><test group="b" points="25"/></tests>
      <groups>)" + groups + R"(</groups></testset></judging>
      <files><resources><file path="files/testlib.h"/></resources></files>
      <assets><checker type="testlib"><source path="files/check.c" type="c.gcc"/></checker>)" +
                                     assets + "</assets></problem>"},
                 {"files/testlib.h", tiny_testlib},
                 {"files/check.c", halving_checker},
                 {"files/talk.py", asking_interactor}});
    add(numbered_pairs({"tests/1", "tests/2", "tests/3", "tests/4"}));
  }
};

}  // namespace judge::test
