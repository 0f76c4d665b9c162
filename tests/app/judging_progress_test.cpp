#include "app/judging_progress.hpp"

#include <gmock/gmock.h>

#include "classroom/grade.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;

class FollowedJudging : public testing::Test {
 protected:
  OnProgress watcher() {
    OnProgress watch = [this](size_t now, size_t /*total*/) { done = now; };
    watch.foresee = [this](const engine::Forecast& given) {
      forecast = given;
      advice += given.advises_giving_up ? 1 : 0;
    };
    return watch;
  }

  size_t done = 0;
  engine::Forecast forecast;
  int advice = 0;
};

TEST_F(FollowedJudging, CountsAPostponedSubmissionOnceAndForeseesItsTimeouts) {
  app::JudgingProgress progress(watcher(), {100, 100}, 2);
  const engine::JudgeOptions slow = progress.following(0, {});
  slow.on_progress(10);
  slow.on_timeout({.each = 1s, .to_come = 90, .awaits_second_timing = true});
  progress.following(1, {}).on_progress(100);
  EXPECT_EQ(done, 110);
  EXPECT_EQ(forecast.slow_work, 90);
  // With a diagnosis on two jobs, and the second timing alone.
  EXPECT_EQ(forecast.slow_time, 47s);

  const engine::JudgeOptions again = progress.following(0, {});
  again.on_progress(10);
  EXPECT_EQ(done, 110);
  again.on_progress(90);
  EXPECT_EQ(done, 200);
  EXPECT_EQ(forecast.slow_time, 0s);
}

TEST_F(FollowedJudging, NamesTheKeyOnceAndOnlyWhereItWouldHelp) {
  app::JudgingProgress progress(watcher(), {100, 100, 100}, 1);
  const auto time_out = [&](size_t submission, size_t to_come, bool are_unbounded) {
    const engine::JudgeOptions options = progress.following(submission, {});
    for (int times = 0; times < 5; ++times) {
      options.on_timeout({.each = 1s, .to_come = to_come, .are_unbounded = are_unbounded});
    }
  };
  time_out(0, 90, false);
  time_out(1, 2, true);
  EXPECT_EQ(advice, 0);
  time_out(2, 90, true);
  EXPECT_EQ(advice, 1);
}

TEST(PostponedSubmissions, ComeAfterAllTheOthersUnlessNobodyWaits) {
  std::vector<classroom::Candidate> candidates(4);
  engine::Workers workers(1);
  std::vector<size_t> finished;
  classroom::judge_candidates(
      candidates, workers, [&](size_t index, const auto& /*read*/, const auto& is_anyone_waiting) {
        if (index != 2 && is_anyone_waiting()) throw engine::Postponed();
        finished.push_back(index);
        return SubmissionResult{.verdict = Verdict::tle};
      });
  EXPECT_THAT(finished, testing::ElementsAre(2, 3, 0, 1));
  EXPECT_EQ(candidates[0].work.result.verdict, Verdict::tle);
}

}  // namespace
}  // namespace judge::test
