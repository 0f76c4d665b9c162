#include "engine/run/driver_quotes.hpp"

#include <gtest/gtest.h>

namespace judge::test {
namespace {

std::string scrubbed(const std::string& errors) {
  const std::vector<File> sources{{"main.x", "  check(pop() == 7)\r\n\nboth()\n"},
                                  {"domain.x", "both()\n"}};
  return engine::without_driver_quotes(errors, sources, {"main.x"});
}

TEST(DriverQuotes, AreTakenOutOfATracebackWithTheirUnderlining) {
  EXPECT_EQ(scrubbed("main.x, 1\n    check(pop() == 7)\n    ~~^^\n\n    both()\n    ^^^^\nError\n"),
            "main.x, 1\n\n    both()\n    ^^^^\nError\n");
  EXPECT_EQ(scrubbed("judge: index 2 of 1 in items\nat /own/main.x:1\n"), "at /own/main.x:1\n");
}

TEST(DriverQuotes, AreTakenOutOfTheDriversAssertionsOnly) {
  EXPECT_EQ(scrubbed("a: main.x:1: f: Assertion `pop() == 7' failed.\n"),
            "a: main.x:1: f: Assertion failed in the problem's own code.\n");
  EXPECT_EQ(scrubbed("thread 'main' panicked at main.x:1:5:\nassertion failed: pop() == 7"),
            "thread 'main' panicked at main.x:1:5:\nAssertion failed in the problem's own code.");
  const std::string own = "a: domain.x:1: f: Assertion `size > 0' failed.\n";
  EXPECT_EQ(scrubbed(own), own);
}

}  // namespace
}  // namespace judge::test
