#include "app/online/fair_queue.hpp"

#include <gmock/gmock.h>

namespace judge::app {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Kind = Task::Kind;

/// Runs every task that may start, each by itself, and returns their attempts in that order. A task
/// at the end of the last lane shows when there are no more, so take() never has to wait.
std::vector<std::int64_t> drain(FairQueue& queue) {
  constexpr std::int64_t last = 99;
  queue.push({Kind::mark, last, last, Lane::rejudge});
  std::vector<std::int64_t> order;
  while (true) {
    const Task task = queue.take().value().task;
    queue.finish(task.student);
    if (task.student == last) return order;
    order.push_back(task.attempt);
  }
}

TEST(FairQueue, StudentsTakeTurnsAndMarksComeFirst) {
  FairQueue queue(1);
  queue.push({Kind::mark, 4, 40, Lane::rejudge});
  queue.push({Kind::explain, 3, 30, Lane::explanation});
  queue.push({Kind::explain, 3, 31, Lane::explanation});
  for (const int attempt : {10, 11, 12, 11}) queue.push({Kind::mark, 1, attempt});
  queue.push({Kind::mark, 2, 20});
  EXPECT_EQ(queue.length().marks, 4U);
  EXPECT_THAT(drain(queue), ElementsAre(10, 20, 11, 12, 31, 30, 40));
}

TEST(FairQueue, TimeoutsAndExplanationsTakeTurns) {
  FairQueue queue(2);
  for (const int student : {1, 2, 3})
    queue.push({Kind::explain, student, student, Lane::explanation});
  for (const int attempt : {40, 41}) queue.push({Kind::mark, 4, attempt, Lane::timeouts});
  EXPECT_THAT(drain(queue), ElementsAre(40, 1, 41, 2, 3));
}

TEST(FairQueue, NoStudentHasTwoThreads) {
  FairQueue queue(4);
  queue.push({Kind::mark, 1, 10});
  queue.push({Kind::mark, 1, 11});
  EXPECT_TRUE(queue.take());
  EXPECT_THAT(drain(queue), IsEmpty());
}

TEST(FairQueue, TimeoutsTakeAStudentsOtherWorkToTheBackgroundAndLeaveAThreadFree) {
  FairQueue queue(2);
  for (const int student : {1, 2}) {
    queue.push({Kind::mark, student, std::int64_t{student} * 10});
    Task task = queue.take().value().task;
    queue.push({Kind::mark, student, task.attempt + 1});
    task.lane = Lane::timeouts;
    queue.finish(student, task);
  }
  queue.push({Kind::mark, 1, 12});
  const Task looping = queue.take().value().task;
  EXPECT_EQ(looping.lane, Lane::timeouts);
  EXPECT_THAT(drain(queue), IsEmpty());
  EXPECT_FALSE(queue.should_yield(looping, false));
  EXPECT_TRUE(queue.should_yield(looping, true));
  queue.push({Kind::mark, 3, 30});
  EXPECT_THAT(drain(queue), ElementsAre(30));
}

TEST(FairQueue, AnExplanationIsStoppedOnlyForAMarkThatCannotStart) {
  FairQueue queue(2);
  queue.push({Kind::explain, 1, 10, Lane::explanation});
  const Turn explanation = queue.take().value();
  queue.push({Kind::mark, 2, 20});
  ASSERT_TRUE(queue.take());
  EXPECT_FALSE(explanation.stop.stop_requested());
  queue.push({Kind::mark, 3, 30});
  EXPECT_TRUE(explanation.stop.stop_requested());
}

}  // namespace
}  // namespace judge::app
