#include "app/judging_progress.hpp"

#include <algorithm>
#include <numeric>

namespace judge::app {
namespace {

/// The advice to set `give_up_after` needs this many timeouts so far, and this many still to come.
constexpr size_t timeouts_before_advice = 3;
constexpr size_t timeouts_worth_advice = 8;
/// A diagnosis takes about as long as this many timeouts.
constexpr size_t timeouts_in_a_diagnosis = 2;
/// The estimate assumes that at least this many submissions have started, since one slow program
/// among the first two does not mean that half of the class is slow.
constexpr size_t least_sample = 20;

}  // namespace

JudgingProgress::JudgingProgress(OnProgress on_progress, std::vector<size_t> tests, size_t jobs)
    : on_progress_(std::move(on_progress)),
      tests_(std::move(tests)),
      total_(std::accumulate(tests_.begin(), tests_.end(), size_t{0})),
      jobs_(jobs),
      done_now_(tests_.size()),
      done_ever_(tests_.size()) {
  on_progress_(0, total_);
}

engine::JudgeOptions JudgingProgress::following(size_t submission, engine::JudgeOptions options) {
  const std::lock_guard lock(mutex_);
  started_ = std::max(started_, submission + 1);
  done_now_[submission] = 0;
  options.on_progress = [this, submission](size_t more) { count(submission, more); };
  options.on_timeout = [this, submission](const engine::Timeouts& timeouts) {
    add_timeout(submission, timeouts);
  };
  return options;
}

void JudgingProgress::count(size_t submission, size_t more) {
  const std::lock_guard lock(mutex_);
  const size_t now = done_now_[submission] += more;
  size_t& ever = done_ever_[submission];
  if (now <= ever) return;
  done_ += now - std::exchange(ever, now);
  if (const auto slow = slow_.find(submission); slow != slow_.end()) {
    slow->second.to_come = std::min(slow->second.to_come, tests_[submission] - now);
    if (now == tests_[submission]) slow_.erase(slow);
    if (on_progress_.foresee) on_progress_.foresee(forecast());
  }
  on_progress_(done_, total_);
}

void JudgingProgress::add_timeout(size_t submission, const engine::Timeouts& timeouts) {
  const std::lock_guard lock(mutex_);
  if (done_ever_[submission] == tests_[submission]) return;
  slow_[submission] = timeouts;
  if (timeouts.are_unbounded) ++unbounded_timeouts_;
  size_t avoidable = 0;
  for (const auto& [which, slow] : slow_) avoidable += slow.are_unbounded ? slow.to_come : 0;
  engine::Forecast foreseen = forecast();
  foreseen.advises_giving_up = !has_advised_ && unbounded_timeouts_ >= timeouts_before_advice &&
                               avoidable >= timeouts_worth_advice;
  has_advised_ = has_advised_ || foreseen.advises_giving_up;
  if (on_progress_.foresee) on_progress_.foresee(foreseen);
  on_progress_(done_, total_);
}

engine::Forecast JudgingProgress::forecast() const {
  engine::Forecast foreseen;
  double seconds = 0;
  for (const auto& [submission, slow] : slow_) {
    foreseen.slow_work += tests_[submission] - done_ever_[submission];
    const size_t rounds = slow.to_come + timeouts_in_a_diagnosis;
    // A second timing runs alone, so its time is not divided among the jobs.
    seconds += std::chrono::duration<double>(slow.each).count() *
               (static_cast<double>(rounds) / static_cast<double>(jobs_) +
                (slow.awaits_second_timing ? 1 : 0));
  }
  // Those who have not started are taken to be like the others.
  const size_t sample = std::max(started_, std::min(least_sample, tests_.size()));
  seconds *= static_cast<double>(tests_.size()) / static_cast<double>(sample);
  foreseen.slow_time = std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds));
  return foreseen;
}

}  // namespace judge::app
