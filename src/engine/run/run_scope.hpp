#pragma once

#include <functional>
#include <utility>

#include "base/units.hpp"

namespace judge::engine {

/// Thrown by work that steps aside for quicker work, and is to be started again afterwards. Like
/// Cancelled, it is no std::exception.
struct Postponed {};

/// Thrown in place of a run that was expected to sleep, and did not.
struct Awake {};

/// What a thread asks of the runs that it makes while this lives, and what it learns of them.
class RunScope {
 public:
  RunScope() : outer_(std::exchange(innermost(), this)) {}
  RunScope(const RunScope&) = delete;
  RunScope& operator=(const RunScope&) = delete;
  ~RunScope() { innermost() = outer_; }

  /// Null outside any scope.
  static RunScope* current() { return innermost(); }

  /// Asked before a second timing, which throws Postponed if the answer is yes.
  std::function<bool()> should_postpone;
  /// If this is above zero, a run starts even while every job is taken, but throws Awake once it
  /// has used so much processor time, or half of its limit. It may wait for as long as any other,
  /// so one that ends has the verdict that it would have had anyway.
  Duration sleeper_cpu{};
  /// How long the longest run took. Zero if there was none, as for a stored result.
  Duration longest_run{};

 private:
  static RunScope*& innermost() {
    thread_local RunScope* scope = nullptr;
    return scope;
  }

  RunScope* outer_;
};

}  // namespace judge::engine
