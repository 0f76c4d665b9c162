#include "engine/memo.hpp"

#include <gmock/gmock.h>

#include <future>
#include <latch>

#include "base/error.hpp"
#include "engine/workers.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

TEST(Memo, ComputesEachValueOnce) {
  engine::Memo<size_t, size_t> memo;
  std::atomic<int> computed = 0;
  engine::Workers(4).for_each(400, [&](size_t index) {
    const auto square = [&] {
      ++computed;
      return (index % 10) * (index % 10);
    };
    EXPECT_EQ(memo.get(index % 10, square), (index % 10) * (index % 10));
  });
  EXPECT_EQ(computed, 10);
}

TEST(Memo, RemembersNoFailure) {
  engine::Memo<int, int> memo;
  EXPECT_EQ(error_of([&] { memo.get(1, []() -> int { throw Error("broken"); }); }), "broken");
  EXPECT_EQ(memo.get(1, [] { return 7; }), 7);
}

TEST(Memo, ACancelledWaiterLeavesAndACancelledAttemptIsTakenOver) {
  engine::Memo<int, int> memo;
  std::latch begun(1);
  std::latch may_end(1);
  auto first = std::async(std::launch::async, [&] {
    return memo.get(1, [&]() -> int {
      begun.count_down();
      may_end.wait();
      throw engine::Cancelled();
    });
  });
  begun.wait();
  const std::stop_source impatience;
  const auto ask = [&](const std::stop_token& stop) {
    const engine::StopScope scope(stop);
    return memo.get(1, [] { return 7; });
  };
  auto patient = std::async(std::launch::async, ask, std::stop_token());
  auto impatient = std::async(std::launch::async, ask, impatience.get_token());
  impatience.request_stop();
  EXPECT_THROW(impatient.get(), engine::Cancelled);
  may_end.count_down();
  EXPECT_THROW(first.get(), engine::Cancelled);
  EXPECT_EQ(patient.get(), 7);
}

TEST(PerLoad, CopiesShareAValueThatGoesWithThem) {
  engine::PerLoad<std::shared_ptr<int>> values;
  const Problem staying;
  values.of(staying) = std::make_shared<int>(1);
  std::weak_ptr<int> passing;
  {
    const Problem problem;
    EXPECT_EQ(values.of(problem), nullptr);
    passing = values.of(problem) = std::make_shared<int>(2);
    EXPECT_EQ(values.of(Problem(problem)), passing.lock());
  }
  EXPECT_EQ(values.of(Problem()), nullptr);
  EXPECT_TRUE(passing.expired());
  EXPECT_THAT(values.of(staying), testing::Pointee(1));
}

}  // namespace
}  // namespace judge::test
