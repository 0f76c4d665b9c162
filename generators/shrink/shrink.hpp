#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "generators/schema/schema.hpp"

namespace judge::gen {

/// Tells for each of several inputs whether it still fails. It may work on them in parallel.
using BatchTest = std::function<std::vector<bool>(const std::vector<std::string>& inputs)>;

struct ShrinkOptions {
  /// The most inputs in one call. It changes the speed, and never the result.
  std::size_t batch = 1;
  std::size_t most_runs = 5000;
  /// This is the only limit that makes the result depend on the machine.
  std::optional<Duration> most_time;
};

struct Shrunk {
  std::string input;
  /// The number of runs, counted as if each batch had held one input.
  std::size_t runs = 0;
  /// False if the budget ran out while there was more to try.
  bool is_finished = true;
};

/// Finds the simplest input it can for which `still_fails` is true. It assumes that `input` fails.
/// Every input that is tried is valid, and none is tried twice. Throws if `input` is not valid, and
/// passes on whatever `still_fails` throws.
Shrunk shrink(const Schema& schema, const std::string& input, const BatchTest& still_fails,
              const ShrinkOptions& options = {});

}  // namespace judge::gen
