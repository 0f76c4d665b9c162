#pragma once

#include <string>

#include "engine/result.hpp"
#include "package/problem.hpp"
#include "sandbox/measurement.hpp"

namespace judge::engine {

/// How a run ended.
struct Ending {
  sandbox::Measurement measurement;
  bool output_exceeded = false;
  /// Its runtime said that it ran out of memory, or its globals alone are beyond the limit.
  bool out_of_memory = false;
  /// What its runtime may use beyond the memory limit.
  Bytes allowance;
  /// The line of its stderr that names the exception, if any. Printable.
  std::string error_line;
};

/// The one place where measurements become a verdict. AC means that the output should be checked.
Verdict verdict_of(const Ending& ending, const Limits& limits);

/// The reason for that verdict, in a student's words. Empty for AC.
std::string explain(const Ending& ending, const Limits& limits);

}  // namespace judge::engine
