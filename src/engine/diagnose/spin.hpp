#pragma once

/// Works out from a watcher's samples where a program is stuck.
///
/// A call that appears in every sample never returned while the samples were taken. So the program
/// is looping in the innermost such call, and the loop to blame is the smallest one there that
/// holds every line that was seen. If an inner loop ended even once, a line outside it was seen,
/// and the loop around it is blamed instead.

#include <vector>

#include "engine/diagnose/faults.hpp"

namespace judge::engine {

/// `is_idle` says that the program was stopped for doing nothing, and not for doing too much.
Fault find_spin(const std::vector<Trace>& traces, bool is_idle);

}  // namespace judge::engine
