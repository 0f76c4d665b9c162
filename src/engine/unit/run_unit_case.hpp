#pragma once

#include <string>

#include "engine/run/run_case.hpp"
#include "engine/unit/unit_report.hpp"

namespace judge::engine {

struct AdapterRun : Execution {
  UnitReport report;
};

/// Has the adapter run the case with this id, or list the side's cases if the id is empty. The
/// framework's start-up is not in the measured time. `call` gives the limits and the environment.
AdapterRun run_adapter(Engine& engine, const Program& program, const package::UnitSide& side,
                       const std::string& id, Invocation call);

/// As run_case. The result always has a `check`. An exception is RTE, and whatever else did not
/// pass is not accepted.
CaseRun run_unit_case(Engine& engine, const Program& program, const Test& test, Invocation call);

}  // namespace judge::engine
