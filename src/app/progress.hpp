#pragma once

#include <mutex>
#include <string>

#include "engine/on_progress.hpp"

namespace judge::app {

/// Called when a long step begins, with its name: "Grading". What it returns is told how far the
/// step is, and is destroyed when the step ends.
using OnStep = std::function<engine::OnProgress(const std::string& step)>;

/// The OnStep of a caller that shows no progress.
inline engine::OnProgress unwatched(const std::string& /*step*/) {
  return [](std::size_t, std::size_t) {};
}

/// For work that names its step with each count. Any thread may call it.
class StepByStep {
 public:
  explicit StepByStep(const OnStep& on_step) : on_step_(on_step) {}

  void update(const std::string& step, std::size_t done, std::size_t total) {
    const std::lock_guard lock(mutex_);
    if (step != step_) {
      step_ = step;
      on_progress_ = on_step_(step);
    }
    on_progress_(done, total);
  }

 private:
  const OnStep& on_step_;
  std::mutex mutex_;
  std::string step_;
  engine::OnProgress on_progress_;
};

}  // namespace judge::app
