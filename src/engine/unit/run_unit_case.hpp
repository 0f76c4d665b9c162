#pragma once

#include <string>

#include "engine/run/run_case.hpp"
#include "engine/unit/unit_report.hpp"

namespace judge::engine {

struct AdapterRun : Execution {
  UnitReport report;

  /// Whether the case passed, or the list of cases is complete.
  bool has_passed() const { return verdict == Verdict::ac && report.has_passed; }
};

/// Has the adapter run the case with this id, or list the side's cases if the id is empty. The
/// framework's start-up is not in the measured time. `call` gives the limits and the environment.
AdapterRun run_adapter(Engine& engine, const Program& program, const package::UnitSide& side,
                       const std::string& id, Invocation call);

/// Has the adapter list the side's cases, and keeps those that the tests themselves define.
AdapterRun list_unit_cases(Engine& engine, const Program& program, const package::UnitSide& side,
                           const Limits& limits);

/// Like run_case, for a unit test. The result always has a `check`. An exception is RTE, and any
/// other case that did not pass is rejected by that check.
CaseRun run_unit_case(Engine& engine, const Program& program, const Test& test, Invocation call);

}  // namespace judge::engine
