#include <gmock/gmock.h>

#include "sandbox/sandbox.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

class OrdinaryUser : public testing::TestWithParam<std::string> {};

// The rest of the suite runs as whoever starts it, which in CI is root.
TEST_P(OrdinaryUser, PassesTheWholeSandboxSuite) {
  const Scratch scratch;
  fs::permissions(scratch.path(), fs::perms::all);
  fs::copy_file("/proc/self/exe", scratch / "suite");
  fs::copy_file(sandbox::supervisor_path(), scratch / "judge-supervisor");
  const CommandResult run =
      run_command(scratch.path(),
                  as_ordinary_user({"./suite", "--gtest_filter=Sandbox/Confined.*/" + GetParam()}));
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.output, testing::ContainsRegex("PASSED  . [1-9][0-9]+ tests"));
}

INSTANTIATE_TEST_SUITE_P(Sandbox, OrdinaryUser,
                         testing::Values("namespaces", "landlock", "first_landlock"),
                         [](const auto& tested) { return tested.param; });

}  // namespace
}  // namespace judge::test
