#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/support/command.hpp"

namespace judge::test {

/// Judges submissions to the package "sum" with the real binary.
class SumProblem : public testing::Test {
 protected:
  SumProblem() { write_sum_problem(scratch); }

  /// Replaces the package's limits, given as the inside of a YAML map.
  void set_limits(const std::string& limits) const {
    write_sum_problem(scratch, "limits: {" + limits + "}\n");
  }

  /// Leaves only the test secret/1.
  void set_only_test(std::string_view input, std::string_view answer) const {
    fs::remove_all(scratch / "sum/data");
    scratch.write("sum/data/secret/1.in", input);
    scratch.write("sum/data/secret/1.ans", answer);
  }

  /// The JSON of `judge run`. Checks that the exit status fits the verdict.
  Json judge_file(const std::string& path, const std::vector<std::string>& options = {}) const {
    std::vector<std::string> args{"run", "sum", path, "--json"};
    args.insert(args.end(), options.begin(), options.end());
    const CommandResult run = run_judge(scratch, args);
    Json result = run.json();
    const Json verdict = result["verdict"];
    EXPECT_EQ(run.status, verdict == "AC" ? 0 : verdict == "JE" ? 2 : 1) << run;
    return result;
  }

  Json judge_source(const std::string& name, std::string_view source,
                    const std::vector<std::string>& options = {}) const {
    scratch.write(name, source);
    return judge_file(name, options);
  }

  Scratch scratch;
};

/// Matches the JSON of a run by its verdict, and by a text in its message, notes or compile log.
MATCHER_P2(Is, verdict, text, "") {
  *result_listener << arg.dump(1).substr(0, 3000);
  std::string said = arg.value("message", "") + arg.value("compile_log", "");
  for (const Json& note : arg.value("notes", Json::array())) said += note.get<std::string>();
  return arg.value("verdict", "") == verdict && said.find(text) != std::string::npos;
}

MATCHER_P(Is, verdict, "") {
  return testing::ExplainMatchResult(Is(verdict, ""), arg, result_listener);
}

}  // namespace judge::test
