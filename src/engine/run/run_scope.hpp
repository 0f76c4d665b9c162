#pragma once

#include <functional>
#include <utility>

#include "base/units.hpp"

namespace judge::engine {

/// Thrown by slow work that makes way for quicker work, and must be started again afterwards. Like
/// Cancelled, it does not derive from std::exception.
struct Postponed {};

/// Thrown when a run that was expected to sleep used the processor instead. See `sleeper_cpu`.
struct Awake {};

/// Options for all the runs that a thread makes while this object lives, and a record of those
/// runs.
class RunScope {
 public:
  RunScope() : outer_(std::exchange(innermost(), this)) {}
  RunScope(const RunScope&) = delete;
  RunScope& operator=(const RunScope&) = delete;
  ~RunScope() { innermost() = outer_; }

  /// Null outside any scope.
  static RunScope* current() { return innermost(); }

  /// Called before a second timing. If it returns true, the run throws Postponed.
  std::function<bool()> should_postpone;
  /// Above zero if the program is expected to sleep until it times out. Its run then starts even if
  /// every job slot is taken, but throws Awake once it has used this much processor time, or half
  /// of its limit. Its wall-clock limit is unchanged, so a run that does not throw has the verdict
  /// that it would have had anyway.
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
