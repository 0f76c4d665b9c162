#pragma once

/// Lets a course compile its programs with sanitizers of its own choice.

#include "language/language.hpp"

namespace judge::language {

/// Whether its compile command asks for a sanitizer that looks for leaks.
bool asks_for_leak_checker(const Language& language);

/// Turns off what would fail a right program in the sandbox.
void fit_sanitizers_to_sandbox(Language& language);

}  // namespace judge::language
