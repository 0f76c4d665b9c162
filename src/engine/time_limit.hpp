#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// The limit while a package's own is not yet known. No course waits longer than this for one test
/// of a right solution.
constexpr std::chrono::seconds longest_measured_run{30};

/// A filed solution's slowest test, among those that one of its expectations covers.
struct SolutionTime {
  std::string solution;
  std::string test;
  /// Divided by its language's time factor.
  Duration time{};
  package::Expectation::TimeBound bound = package::Expectation::TimeBound::lower;
  /// It reached the ceiling, and would have taken longer.
  bool was_stopped = false;
};

struct SolutionTimes {
  std::vector<SolutionTime> times;
  /// The solutions that do not build here, as when their language is not installed.
  std::vector<std::string> left_out;
};

/// Runs the solutions that bound the time limit from one side, with `ceiling` as the limit. Throws
/// for a judge error.
SolutionTimes measure_solutions(Engine& engine, const Problem& problem,
                                package::Expectation::TimeBound side, Duration ceiling);

struct TimeProposal {
  /// The least multiple of the rule's resolution that leaves its margin above `slowest`.
  Duration limit{};
  SolutionTime slowest;
  /// The solutions that must be too slow, and are not so by the rule's margin at this limit.
  std::vector<SolutionTime> too_fast;
};

/// Empty if nothing bounds the limit from below.
std::optional<TimeProposal> propose_time_limit(const package::TimeRule& rule,
                                               const std::vector<SolutionTime>& times);

/// If the problem awaits a time limit, gives it one from its solutions, with a warning that says
/// so. The limit is stored, and holds until the solutions, the tests or the machine change.
void infer_time_limit(Engine& engine, Problem& problem);

}  // namespace judge::engine
