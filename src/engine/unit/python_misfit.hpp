#pragma once

/// Python compiles nothing, so a name that the secret tests need and the student lacks shows only
/// as an exception in a secret case. Its text is never shown. As in misfit.hpp, it only helps to
/// choose among the student's declarations, those of the reference, and fixed sentences.

#include <string>
#include <vector>

#include "engine/result.hpp"
#include "engine/submission/sources.hpp"

namespace judge::engine {

/// A few printable notes for the student. None unless the sources are Python with unit tests.
std::vector<std::string> python_misfit_notes(const Sources& sources,
                                             const std::vector<TestResult>& tests);

}  // namespace judge::engine
