#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "generators/schema/schema.hpp"

namespace judge::gen {

/// Answers for each of several inputs, which it may work on in parallel.
using BatchTest = std::function<std::vector<bool>(const std::vector<std::string>& inputs)>;

struct ShrinkOptions {
  /// The most inputs in one call. It changes the speed, and never the result.
  std::size_t batch = 1;
  std::size_t most_runs = 5000;
  /// The one limit under which the result depends on the machine.
  std::optional<Duration> most_time;
};

struct Shrunk {
  std::string input;
  /// Those that a batch of one would have needed.
  std::size_t runs = 0;
  /// False if the budget ran out while there was more to try.
  bool is_finished = true;
};

/// The simplest input it can find on which `still_fails` is true, as it is taken to be on `input`.
/// Every input that is tried is valid, and none is tried twice. Throws if `input` is not valid, and
/// passes on what the callbacks throw.
Shrunk shrink(const Schema& schema, const std::string& input, const BatchTest& still_fails,
              const ShrinkOptions& options = {});

}  // namespace judge::gen
