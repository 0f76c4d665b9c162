#pragma once

#include <unistd.h>

#include <chrono>
#include <cstddef>
#include <mutex>
#include <optional>
#include <string>

#include "engine/on_progress.hpp"

namespace judge::report {

/// One line that shows how far a job is, drawn only on a terminal and erased at the end. Any thread
/// may call it.
class Progress {
 public:
  /// `label` is what is being done: "Grading".
  explicit Progress(std::string label, int fd = STDERR_FILENO);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// A count that arrives late does not turn the line back.
  void update(std::size_t done, std::size_t total);
  /// If the forecast advises giving up, that advice is written at once, even without a terminal.
  void foresee(const engine::Forecast& forecast);

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  int fd_;
  bool is_shown_;
  std::mutex mutex_;
  std::size_t done_ = 0;
  Clock::time_point drawn_at_{};
  Clock::time_point started_at_ = Clock::now();
  /// The pace is measured from here.
  Clock::time_point paced_from_ = started_at_;
  std::size_t done_before_pace_ = 0;
  engine::Forecast forecast_;
};

/// Estimates the time left as the forecast's slow time, plus the rest of `left` at the pace so far,
/// which is `done` in `taken`. Empty while there is too little to go by.
std::optional<std::chrono::seconds> time_left(std::size_t left, std::size_t done, Duration taken,
                                              const engine::Forecast& forecast);

/// "Grading █████░░░░░ 120/600, 1 min 20 s left", within `width` columns. Where the total
/// is not known, and so is 0, there is only the count.
std::string progress_line(const std::string& label, std::size_t done, std::size_t total,
                          std::optional<std::chrono::seconds> left, std::size_t width);

}  // namespace judge::report
