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

Progress::Progress(std::string label, int fd)
    : label_(std::move(label)), fd_(fd), is_shown_(is_terminal(fd)) {}

Progress::~Progress() {
  if (is_shown_) write_or_drop(fd_, erase_line);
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

  std::optional<std::chrono::seconds> left;
  if (now - paced_from_ >= 1s && done_ > done_before_pace_ && done_ < total) {
    const double share =
        static_cast<double>(total - done_) / static_cast<double>(done_ - done_before_pace_);
    left = std::chrono::ceil<std::chrono::seconds>((now - paced_from_) * share);
  }
  // The last column is left free: filling it makes some terminals start a new line.
  const std::string line = progress_line(label_, done_, total, left, style_for(fd_).width - 1);
  write_or_drop(fd_, fmt::format("{}{}", erase_line, line));
}

}  // namespace judge::report
