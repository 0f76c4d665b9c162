#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>

#include "sandbox/supervisor/system.hpp"

namespace judge::supervisor {

/// The seccomp filter sends each attempt to fork here, for the supervisor to decide. The process
/// waits inside its call until it is answered. See seccomp_unotify(2).
class ForkGate {
 public:
  struct Attempt {
    std::uint64_t id = 0;
    pid_t process = 0;
  };

  ForkGate(Fd listener, const Privilege& privilege)
      : listener_(std::move(listener)), privilege_(privilege) {}

  /// Readable when there is an attempt to take.
  int fd() const { return listener_.get(); }
  /// Empty if a signal has interrupted the attempt meanwhile. If that happens after it was taken,
  /// the functions below return false.
  std::optional<Attempt> take() const;

  bool allow(Attempt attempt) const;
  /// The call fails with EAGAIN, as it does where there is no gate.
  bool refuse(Attempt attempt) const;
  /// Gives the waiting process a copy of our descriptor, under this number.
  bool give(Attempt attempt, int descriptor, int number) const;

 private:
  Fd listener_;
  const Privilege& privilege_;
};

}  // namespace judge::supervisor
