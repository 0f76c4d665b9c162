#pragma once

#include <functional>
#include <optional>

#include "authoring/stress/series.hpp"
#include "authoring/stress/stress.hpp"
#include "authoring/stress/trial.hpp"

/// The two stages of a stress test.
namespace judge::authoring {

/// A program as the search sees it. The search runs it in no other way, so a test can fake one.
struct Contender {
  /// Tries the program on one input, as the free function try_input does. Any thread may call it.
  std::function<Trial(const std::string& input, const Test& settings, const std::string* answer)>
      try_input;
  Duration time_limit{};
};

/// Searches for a failing input and shrinks it. Fills in the verdict, the runs, the counterexample
/// and the notes of `result`.
void stress_contender(StressPackage& package, const Contender& program,
                      const StressOptions& options, StressResult& result);

/// What the two stages share. Each adds its notes to `result`.
struct StressSearch {
  StressPackage& package;
  const Contender& program;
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
