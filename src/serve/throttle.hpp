#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace judge::serve {

/// Counts events by a key, and starts again every minute. Any thread may use it.
class Throttle {
 public:
  explicit Throttle(std::size_t most_in_a_minute) : most_(most_in_a_minute) {}

  /// Counts one, and says whether it is within the limit.
  bool allows(const std::string& key, std::chrono::sys_seconds now) {
    const std::lock_guard lock(mutex_);
    if (std::chrono::abs(now - start_) >= std::chrono::minutes(1)) {
      counts_.clear();
      start_ = now;
    }
    // The number of keys is limited, since strangers choose some of them.
    if (counts_.size() >= most_keys && !counts_.contains(key)) return false;
    return ++counts_[key] <= most_;
  }

 private:
  static constexpr std::size_t most_keys = 100'000;

  const std::size_t most_;
  std::mutex mutex_;
  std::chrono::sys_seconds start_;
  std::map<std::string, std::size_t> counts_;
};

}  // namespace judge::serve
