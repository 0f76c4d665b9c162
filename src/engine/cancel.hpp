#pragma once

/// How work is cancelled. While a StopScope lives, its stop token applies to everything that its
/// thread does, and Workers hands the token on to the threads that help. Every wait in the engine
/// watches the token, so judging, building and stress-testing can all be cancelled without passing
/// it from call to call.

#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <utility>

namespace judge::engine {

/// Thrown by work that was asked to stop. It does not derive from std::exception, so that the code
/// which turns failures into JE does not catch it.
struct Cancelled {};

class StopScope {
 public:
  explicit StopScope(std::stop_token stop) : outer_(std::exchange(innermost(), std::move(stop))) {}
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  ~StopScope() { innermost() = std::move(outer_); }

  /// Outside any scope, a token that never stops.
  static std::stop_token current() { return innermost(); }

 private:
  static std::stop_token& innermost() {
    thread_local std::stop_token stop;
    return stop;
  }

  std::stop_token outer_;
};

inline void throw_if_cancelled() {
  if (StopScope::current().stop_requested()) throw Cancelled();
}

/// A mutex that may be held for as long as a program runs. Waiting for it can be cancelled.
class LongMutex {
 public:
  void lock() {
    std::unique_lock lock(mutex_);
    if (!released_.wait(lock, StopScope::current(), [&] { return !is_held_; })) throw Cancelled();
    is_held_ = true;
  }
  void unlock() {
    const std::lock_guard lock(mutex_);
    is_held_ = false;
    released_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any released_;
  bool is_held_ = false;
};

}  // namespace judge::engine
