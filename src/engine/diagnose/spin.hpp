#pragma once

/// Works out from a watcher's samples where a program is stuck.
///
/// The calls that all samples share never returned while they were taken. So the program goes round
/// in the innermost of those calls, and the loop to blame is the smallest one there that holds
/// every line that was seen. A loop that ended even once is thereby passed over for the loop around
/// it.

#include <vector>

#include "engine/diagnose/faults.hpp"

namespace judge::engine {

/// `is_idle` says that the program was stopped for doing nothing, and not for doing too much.
Fault find_spin(const std::vector<Trace>& traces, bool is_idle);

}  // namespace judge::engine
