#pragma once

#include <optional>

#include "authoring/stress/series.hpp"
#include "authoring/stress/stress.hpp"
#include "authoring/stress/trial.hpp"

/// The two stages of a stress test.
namespace judge::authoring {

/// One program under test. Each stage adds its notes to `result`.
struct StressSearch {
  StressPackage& package;
  const Program& program;
  const StressOptions& options;
  StressResult& result;
  StressSeries series{package, options};

  Trial try_case(const StressCase& test, const Test& settings) const;
};

struct StressFailure {
  StressCase test;
  const Test* settings = nullptr;
  Trial trial;
};

/// Goes through the series up to its first failure, and sets the result's `runs`. Throws if an
/// input cannot be made, or none is valid.
std::optional<StressFailure> find_failure(StressSearch& run);

/// The smallest failure of the same kind that can be found, run again to confirm it.
Trial shrink_failure(StressSearch& run, const StressFailure& failure);

}  // namespace judge::authoring
