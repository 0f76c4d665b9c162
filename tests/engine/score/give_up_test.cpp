#include "engine/score/give_up.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <latch>
#include <numeric>
#include <random>

#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;
using engine::TestsUntilGivingUp;

/// A program, as a letter for each test: '.' passes, 'W' is wrong, 'T' loops and 'S' sleeps.
TestResult result_of_letter(char letter) {
  return {.verdict = letter == '.'   ? Verdict::ac
                     : letter == 'W' ? Verdict::wa
                                     : Verdict::tle,
          .time = letter == 'T' ? 1250ms : 1ms};
}

std::vector<size_t> in_plain_order(size_t tests) {
  std::vector<size_t> order(tests);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

/// How many tests have a result, when the first `needed` are said to be needed.
size_t count_reached(const std::string& program, size_t limit, size_t jobs, size_t needed) {
  engine::Workers workers(jobs);
  std::vector<std::atomic<int>> runs(program.size());
  TestsUntilGivingUp tests(in_plain_order(program.size()), limit, 1s, workers,
                           [&](size_t test, Duration sleeper_cpu) -> std::optional<TestResult> {
                             if (sleeper_cpu > 0s && program[test] == 'T') return std::nullopt;
                             EXPECT_EQ(++runs[test], 1);
                             return result_of_letter(program[test]);
                           });
  tests.run_ahead([&](size_t test) { return test < needed; });
  size_t reached = 0;
  for (size_t test = program.size(); test-- > 0;) {
    const std::optional<TestResult> result = tests.take(test);
    if (!result) continue;
    ++reached;
    EXPECT_EQ(result->verdict, result_of_letter(program[test]).verdict);
  }
  return reached;
}

TEST(GivingUp, StopsAfterTheFirstRowOfTimeoutsWithAnyNumberOfWorkers) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::string program;
    while (program.size() < 24) program += ".WTTS"[random() % 5];
    const size_t limit = 1 + random() % 5;
    std::string timeouts = program;
    std::ranges::replace(timeouts, 'S', 'T');
    const size_t row = timeouts.find(std::string(limit, 'T'));
    EXPECT_EQ(count_reached(program, limit, 1 + random() % 4, random() % 25),
              row == std::string::npos ? program.size() : row + limit)
        << program << " " << limit;
  }
}

TEST(GivingUp, RunsNoTestBeyondTheLastThatIsNeeded) {
  engine::Workers workers(1);
  std::vector<size_t> run;
  TestsUntilGivingUp tests({3, 1, 0, 2}, 2, 1s, workers, [&](size_t test, Duration /*sleeper*/) {
    run.push_back(test);
    return result_of_letter('W');
  });
  tests.run_ahead([](size_t test) { return test == 1; });
  EXPECT_THAT(run, testing::ElementsAre(3, 1));
}

TEST(GivingUp, LetsTheRestOfARowOfSleepersWaitTogetherEvenWithOneWorker) {
  engine::Workers workers(1);
  std::latch together(4);
  TestsUntilGivingUp tests(in_plain_order(20), 5, 1s, workers, [&](size_t test, Duration sleeper) {
    EXPECT_LT(test, 5);
    EXPECT_EQ(sleeper > 0s, test > 0);
    if (sleeper > 0s) together.arrive_and_wait();
    return result_of_letter('S');
  });
  tests.run_ahead([](size_t /*test*/) { return true; });
  EXPECT_THAT(tests.last_timeouts(), testing::ElementsAre(0, 1, 2, 3, 4));
}

TEST(GivingUp, OrdersTestsBySizeAndThenByName) {
  const Scratch scratch;
  Problem problem;
  for (const auto& [name, input] : {std::pair("a", "1000"), {"d", "10"}, {"c", "10"}, {"e", "1"}}) {
    problem.tests.push_back({.name = name, .input = scratch.write(name, input)});
  }
  EXPECT_THAT(engine::smallest_first(problem), testing::ElementsAre(3, 2, 1, 0));
}

}  // namespace
}  // namespace judge::test
