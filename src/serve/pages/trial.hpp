#pragma once

/// The part of a problem's page where a student runs a program without handing it in.

#include "serve/pages/frame.hpp"

namespace judge::serve {

/// The words around the box that the student types into.
Json own_input_values(const app::ServedProblem& served);

/// What came of the last run, or null if there has been none.
Json trial_values(const std::optional<app::Trial>& trial);

}  // namespace judge::serve
