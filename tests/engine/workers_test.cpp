#include "engine/workers.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <latch>

#include "base/error.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

TEST(Workers, NestedLoopsCallEveryIndexOnce) {
  engine::Workers workers(4);
  std::vector<std::atomic<int>> calls(20 * 50);
  workers.for_each(20, [&](size_t outer) {
    workers.for_each(50, [&](size_t inner) { ++calls[outer * 50 + inner]; });
  });
  for (const std::atomic<int>& count : calls) ASSERT_EQ(count, 1);
}

TEST(Workers, EveryThreadHelpsWithTheLastInnerLoop) {
  engine::Workers workers(3);
  std::latch all_inside(3);
  std::atomic<int> passed = 0;
  workers.for_each(3, [&](size_t outer) {
    if (outer != 2) return;
    workers.for_each(3, [&](size_t /*inner*/) {
      all_inside.arrive_and_wait();
      ++passed;
    });
  });
  EXPECT_EQ(passed, 3);
}

TEST(Workers, TheFailureWithTheLowestIndexIsThrown) {
  engine::Workers workers(4);
  EXPECT_EQ(error_of([&] {
              workers.for_each(100, [](size_t index) {
                if (index >= 7) throw Error(std::to_string(index));
              });
            }),
            "7");
}

}  // namespace
}  // namespace judge::test
