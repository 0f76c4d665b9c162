#pragma once

#include <cstddef>
#include <functional>

#include "base/units.hpp"

namespace judge::engine {

/// The part of a job that goes at a pace of its own, since its programs run out of time.
struct Forecast {
  /// How much of the total it is, and how long it will take.
  std::size_t slow_work = 0;
  Duration slow_time{};
  /// Set once, when it turns out that `give_up_after` would save much of that time.
  bool advises_giving_up = false;
};

/// Told how far a long job is. Any worker may call it.
struct OnProgress : std::function<void(std::size_t done, std::size_t total)> {
  using function::function;

  /// May be empty.
  std::function<void(const Forecast&)> foresee;
};

}  // namespace judge::engine

namespace judge {
using engine::OnProgress;
}  // namespace judge
