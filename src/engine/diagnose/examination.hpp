#pragma once

/// Makes one failed run again, with each instrument that its verdict suggests:
///
/// - The watcher, for a program that ran out of time, memory or room for output, and for every
///   failure in Python and Java that may have been an exception.
/// - The sanitizers, for every other rejected C or C++ program.
/// - Valgrind, which takes longer to start than a whole submission takes to judge, only on a sign:
///   the compiler or the source suggests an unset variable, the program behaves differently when
///   its fresh memory is filled differently, a scanf has failed, or it allocates memory by hand.

#include "engine/diagnose/diagnose.hpp"
#include "engine/diagnose/faults.hpp"

namespace judge::engine {

/// The language with that instrument, or null if it has none or the tool is not installed.
const Language* installed_with(Engine& engine, const Language& language, Instrument instrument);

/// Looks for the fault behind one failed run. Signs in the source are the same for every run, so on
/// their own they start Valgrind only if `is_first`. Throws for a failure of ours or of the
/// package.
Fault examine_run(Engine& engine, const Problem& problem, const Sources& sources,
                  const Program& program, const FailedRun& failed, bool is_first);

}  // namespace judge::engine
