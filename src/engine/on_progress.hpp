#pragma once

#include <cstddef>
#include <functional>

#include "base/units.hpp"

namespace judge::engine {

/// The part of a job that is much slower than the rest, because its programs run out of time.
struct Forecast {
  /// How many units of the job's total are slow, and how long they will take.
  std::size_t slow_work = 0;
  Duration slow_time{};
  /// Set once, when it turns out that `give_up_after` would save much of that time.
  bool advises_giving_up = false;
};

/// Told how far a long job is. Any worker may call it.
struct OnProgress : std::function<void(std::size_t done, std::size_t total)> {
  using function::function;

  /// Receives each new Forecast. It may be empty.
  std::function<void(const Forecast&)> foresee;
};

}  // namespace judge::engine

namespace judge {
using engine::OnProgress;
}  // namespace judge
