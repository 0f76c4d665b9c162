#include <gmock/gmock.h>

#include "tests/support/command.hpp"

namespace judge::test {
namespace {

TEST(Run, AcceptsARightProgram) {
  const Scratch scratch;
  write_sum_problem(scratch);
  scratch.write("a.c", sum_in_c);
  const CommandResult run = run_judge(scratch, {"run", "sum", "a.c", "--json"});
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_EQ(run.json()["verdict"], "AC");
}

}  // namespace
}  // namespace judge::test
