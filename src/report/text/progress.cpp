#include "report/text/progress.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "report/style.hpp"

namespace judge::report {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

void write_or_drop(int fd, std::string_view text) {
  // A terminal that has gone away is no reason to stop the work.
  [[maybe_unused]] const ssize_t written = ::write(fd, text.data(), text.size());
}

std::string in_round_units(std::chrono::seconds time) {
  const auto seconds = time.count();
  if (seconds < 60) return fmt::format("{} s", seconds);
  if (seconds < 600) return fmt::format("{} min {} s", seconds / 60, seconds % 60 / 10 * 10);
  if (seconds < 3600) return fmt::format("{} min", seconds / 60);
  return fmt::format("{} h {} min", seconds / 3600, seconds % 3600 / 60);
}

}  // namespace

std::string progress_line(const std::string& label, std::size_t done, std::size_t total,
                          std::optional<std::chrono::seconds> left, std::size_t width) {
  if (total == 0 && done > 0) return fit(fmt::format("{} {}", printable_line(label), done), width);
  constexpr size_t bar_size = 24;
  std::string bar;
  for (size_t cell = 1; cell <= bar_size; ++cell) {
    bar += cell * total <= done * bar_size && total > 0 ? "█" : "░";
  }
  std::string count = fmt::format("{}/{}", done, total);
  if (left) count += fmt::format(", {} left", in_round_units(*left));
  std::string line = fmt::format("{} {} {}", printable_line(label), bar, count);
  if (display_width(line) <= width) return line;
  return fit(fmt::format("{} {}", printable_line(label), count), width);
}

std::optional<std::chrono::seconds> time_left(std::size_t left, std::size_t done, Duration taken,
                                              const engine::Forecast& forecast) {
  const bool has_pace = taken >= std::chrono::seconds(1) && done > 0;
  if (left == 0 || (!has_pace && forecast.slow_work == 0)) return std::nullopt;
  const size_t quick_work = left - std::min(left, forecast.slow_work);
  const double share = has_pace ? static_cast<double>(quick_work) / static_cast<double>(done) : 0;
  return std::chrono::ceil<std::chrono::seconds>(taken * share + forecast.slow_time);
}

Progress::Progress(std::string label, int fd)
    : label_(std::move(label)), fd_(fd), is_shown_(is_terminal(fd)) {}

Progress::~Progress() {
  if (is_shown_) write_or_drop(fd_, erase_line);
}

void Progress::foresee(const engine::Forecast& forecast) {
  const std::lock_guard lock(mutex_);
  forecast_ = forecast;
  if (!forecast.advises_giving_up) return;
  write_or_drop(
      fd_,
      fmt::format("{}judge: tests are running out of time, which may take another {}.\n"
                  "  With 'give_up_after: 5' in judge.yaml, a program gets no more tests after "
                  "5 timeouts in a row.\n"
                  "  You can stop, add it and start again. Finished work is kept, except with "
                  "--no-cache.\n",
                  is_shown_ ? erase_line : "",
                  in_round_units(std::chrono::ceil<std::chrono::seconds>(forecast.slow_time))));
}

void Progress::update(std::size_t done, std::size_t total) {
  using namespace std::chrono_literals;
  if (!is_shown_) return;
  const std::lock_guard lock(mutex_);
  done_ = std::max(done_, done);
  const Clock::time_point now = Clock::now();
  // Stored results come in a rush at the start, which says nothing about the work that is left.
  if (now - started_at_ < 1s) {
    paced_from_ = now;
    done_before_pace_ = done_;
  }
  if (now - drawn_at_ < 100ms) return;
  drawn_at_ = now;

  const std::optional<std::chrono::seconds> left =
      time_left(total - std::min(done_, total), done_ - done_before_pace_,
                std::chrono::ceil<Duration>(now - paced_from_), forecast_);
  // The last column is left free: filling it makes some terminals start a new line.
  const std::string line = progress_line(label_, done_, total, left, style_for(fd_).width - 1);
  write_or_drop(fd_, fmt::format("{}{}", erase_line, line));
}

}  // namespace judge::report
