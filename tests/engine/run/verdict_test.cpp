#include "engine/run/verdict.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace judge::test {
namespace {

using namespace std::chrono_literals;
using sandbox::Stop;

Verdict verdict_for(const sandbox::Measurement& measurement, bool output_exceeded = false) {
  return engine::verdict_of({measurement, output_exceeded}, {.time = 1s, .memory = mib(256)});
}

TEST(Verdict, ALimitMayBeReachedButNotPassed) {
  EXPECT_EQ(verdict_for({.cpu = 1s, .peak_memory = mib(256)}), Verdict::ac);
  EXPECT_EQ(verdict_for({.cpu = 1s + 1us}), Verdict::tle);
  EXPECT_EQ(verdict_for({.peak_memory = mib(256) + kib(1)}), Verdict::mle);
}

TEST(Verdict, MemoryComesBeforeTimeThenOutputThenTheExitStatus) {
  EXPECT_EQ(verdict_for({.signal = SIGSEGV, .cpu = 2s, .peak_memory = gib(1)}, true), Verdict::mle);
  EXPECT_EQ(verdict_for({.signal = SIGSEGV, .cpu = 2s}, true), Verdict::tle);
  EXPECT_EQ(verdict_for({.signal = SIGSEGV}, true), Verdict::ole);
  EXPECT_EQ(verdict_for({.signal = SIGSEGV}), Verdict::rte);
}

TEST(Verdict, NoStoppedRunIsAccepted) {
  EXPECT_EQ(verdict_for({.stop = Stop::wall}), Verdict::tle);
  EXPECT_EQ(verdict_for({.stop = Stop::disk}), Verdict::ole);
  EXPECT_EQ(verdict_for({.stop = Stop::tasks}), Verdict::rte);
}

}  // namespace
}  // namespace judge::test
