#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

/// A package with a recipe and no time limit, whose reference needs more than the default second.
class UnstatedLimit : public SumProblem {
 protected:
  UnstatedLimit() {
    write_sum_problem(scratch, "limits: {time_resolution: 5}\n");
    fs::remove_all(scratch / "sum/data");
    scratch.write("sum/generators/input.yaml", "input:\n  - {a: 1..1, b: 2..2}\n");
    scratch.write("sum/generators/tests.yaml", "cases: [random: 1]\n");
    const std::string slow =
        "import time\nwhile time.process_time() < 1.3: pass\n" + std::string(sum_in_python);
    scratch.write("sum/submissions/accepted/slow.py", slow);
    scratch.write("same.py", slow + "# Another program.\n");
  }
};

TEST_F(UnstatedLimit, GenStressAndRunAgree) {
  const CommandResult made = run_judge(scratch, {"gen", "sum"});
  EXPECT_EQ(made.status, 0) << made;
  const std::string note = "states no time limit, so it is 5 s";
  EXPECT_THAT(run_judge(scratch, {"stress", "sum", "same.py", "--runs", "1", "--json"}).json(),
              Is("AC", note));
  EXPECT_THAT(judge_file("same.py"), Is("AC", note));
}

}  // namespace
}  // namespace judge::test
