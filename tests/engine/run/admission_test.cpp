#include "engine/run/admission.hpp"

#include <gtest/gtest.h>

#include <future>
#include <memory>

#include "tests/support/processes.hpp"

namespace judge::test {
namespace {

using engine::Admission;
using Held = std::unique_ptr<Admission::Share>;

constexpr Duration for_ever = std::chrono::hours(1);

std::future<Held> ask(Admission& admission, Bytes memory, bool alone = false,
                      const std::stop_token& stop = {}) {
  return std::async(std::launch::async, [=, &admission] {
    const engine::StopScope scope(stop);
    return std::make_unique<Admission::Share>(admission, memory, alone);
  });
}

bool comes_to_wait(Admission& admission, size_t jobs) {
  return eventually([&] { return admission.waiting() == jobs; });
}

bool has_started(const std::future<Held>& job) {
  return job.wait_for(Duration::zero()) == std::future_status::ready;
}

TEST(Admission, CountsJobs) {
  Admission admission(2, gib(1));
  Held first = ask(admission, mib(1)).get();
  const Held second = ask(admission, mib(1)).get();
  std::future<Held> third = ask(admission, mib(1));
  EXPECT_TRUE(comes_to_wait(admission, 1));
  first.reset();
  EXPECT_NE(third.get(), nullptr);
}

TEST(Admission, CountsOnlyTheMemoryOfASleeper) {
  Admission admission(1, mib(3));
  Held job = ask(admission, mib(1)).get();
  Held sleeper = std::make_unique<Admission::Share>(admission, mib(1), false, true);
  job.reset();
  job = ask(admission, mib(1)).get();
  job.reset();
  std::future<Held> large = ask(admission, mib(3));
  EXPECT_TRUE(comes_to_wait(admission, 1));
  sleeper.reset();
  EXPECT_NE(large.get(), nullptr);
}

TEST(Admission, CountsMemoryAndLetsNoSmallJobOvertake) {
  Admission admission(8, gib(1));
  Held running = ask(admission, mib(600)).get();
  std::future<Held> too_large = ask(admission, gib(2));
  EXPECT_TRUE(comes_to_wait(admission, 1));
  std::future<Held> small = ask(admission, mib(1));
  EXPECT_TRUE(comes_to_wait(admission, 2));
  running.reset();
  running = too_large.get();
  EXPECT_FALSE(has_started(small));
  running.reset();
  EXPECT_NE(small.get(), nullptr);
}

TEST(Admission, ACancelledJobLeavesTheQueue) {
  Admission admission(8, gib(1), for_ever);
  const Held running = ask(admission, mib(600)).get();
  for (const bool alone : {false, true}) {
    const std::stop_source source;
    std::future<Held> cancelled = ask(admission, mib(600), alone, source.get_token());
    EXPECT_TRUE(comes_to_wait(admission, 1));
    std::future<Held> behind = ask(admission, mib(1));
    EXPECT_TRUE(comes_to_wait(admission, 2));
    source.request_stop();
    EXPECT_THROW(cancelled.get(), engine::Cancelled);
    EXPECT_NE(behind.get(), nullptr);
  }
}

TEST(Admission, AJobThatRunsAloneHasTheMachine) {
  Admission admission(8, gib(1), for_ever);
  Held running = ask(admission, mib(1)).get();
  std::future<Held> alone = ask(admission, mib(1), true);
  EXPECT_TRUE(comes_to_wait(admission, 1));
  std::future<Held> later = ask(admission, mib(1));
  EXPECT_TRUE(comes_to_wait(admission, 2));
  running.reset();
  running = alone.get();
  EXPECT_FALSE(has_started(later));
  running.reset();
  EXPECT_NE(later.get(), nullptr);
}

TEST(Admission, OthersPassAJobThatWaitsToRunAloneBehindALongOne) {
  Admission admission(8, gib(1), std::chrono::milliseconds(200));
  Held long_one = ask(admission, mib(1)).get();
  std::future<Held> alone = ask(admission, mib(1), true);
  for (int quick = 0; quick < 200; ++quick) EXPECT_NE(ask(admission, mib(1)).get(), nullptr);
  EXPECT_FALSE(has_started(alone));
  long_one.reset();
  EXPECT_NE(alone.get(), nullptr);
}

}  // namespace
}  // namespace judge::test
