#pragma once

#include <string>

#include "engine/submission/sources.hpp"

namespace judge::engine {

/// Whether the name alone says that the file starts the program: main, solution, or the problem's.
bool is_named_as_main(const std::string& name, const std::string& problem_id);

/// Sets `main`, and takes out of `compiled` what does not belong to that program: sources that
/// another includes, unit tests, and old copies with a main function of their own.
/// `stated` is the entry point that a package gives, or empty.
void choose_entry_point(Sources& sources, const std::string& stated, const std::string& problem_id);

}  // namespace judge::engine
