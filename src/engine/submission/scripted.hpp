#pragma once

#include <optional>
#include <vector>

#include "engine/submission/sources.hpp"

/// Checkers, validators and generators that bring a `build` or `run` script. Never submissions.
namespace judge::engine {

constexpr std::string_view script_language_id = "build and run scripts";

/// The scripts as a language, so that they are sandboxed and stored as any program is. They can
/// read what the C++ and Python of `languages` can.
Language script_language(const std::vector<Language>& languages);

/// Empty unless the program has such a script, or is one .sh file of no known language.
std::optional<Sources> prepare_scripted(const Submission& program, const Language& scripts,
                                        const std::vector<Language>& languages);

}  // namespace judge::engine
