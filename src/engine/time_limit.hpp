#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// The time limit under which solutions are timed while the package's own limit is not yet known.
/// No course waits longer than this for one test of a right solution.
constexpr std::chrono::seconds longest_measured_run{30};

/// The slowest test of one of the package's solutions, among the tests that one of its expectations
/// covers.
struct SolutionTime {
  std::string solution;
  std::string test;
  /// Divided by the factor that stretches the limit for its language.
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
  /// The time of `slowest` times the rule's margin, rounded up to the rule's resolution.
  Duration limit{};
  SolutionTime slowest;
  /// The solutions that are meant to be too slow, but do not exceed this limit by the rule's
  /// margin.
  std::vector<SolutionTime> too_fast;
};

/// Empty if nothing bounds the limit from below.
std::optional<TimeProposal> propose_time_limit(const package::TimeRule& rule,
                                               const std::vector<SolutionTime>& times);

/// If the package states no time limit, infers one from its solutions and adds a warning that says
/// so. The limit is stored, and holds until the solutions, the tests or the machine change.
void infer_time_limit(Engine& engine, Problem& problem);

}  // namespace judge::engine
