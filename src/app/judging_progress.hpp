#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <vector>

#include "engine/judge.hpp"
#include "engine/on_progress.hpp"

namespace judge::app {

/// Adds up the progress of several submissions. One timeout takes as long as a thousand quick
/// tests, so the time left for programs that time out is estimated separately.
class JudgingProgress {
 public:
  /// `tests` has the number of tests of each submission.
  JudgingProgress(OnProgress on_progress, std::vector<std::size_t> tests, std::size_t jobs);

  /// Returns the options with callbacks that follow this submission. If it is judged again, its
  /// tests are not counted twice.
  engine::JudgeOptions following(std::size_t submission, engine::JudgeOptions options);

 private:
  void count(std::size_t submission, std::size_t more);
  void add_timeout(std::size_t submission, const engine::Timeouts& timeouts);
  engine::Forecast forecast() const;

  const OnProgress on_progress_;
  const std::vector<std::size_t> tests_;
  const std::size_t total_;
  const std::size_t jobs_;
  std::mutex mutex_;
  std::size_t done_ = 0;
  std::size_t started_ = 0;
  /// For each submission: the tests that are done in this attempt, and the most of any attempt.
  std::vector<std::size_t> done_now_;
  std::vector<std::size_t> done_ever_;
  /// The submissions that have run out of time on a test and are not done yet.
  std::map<std::size_t, engine::Timeouts> slow_;
  /// The timeouts of problems that lack `give_up_after`.
  std::size_t unbounded_timeouts_ = 0;
  bool has_advised_ = false;
};

}  // namespace judge::app
