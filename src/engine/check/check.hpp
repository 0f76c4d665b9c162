#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/check/protocols.hpp"
#include "engine/engine.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// Asks the package's checker, or else compares with the answer. A checker's verdict is remembered.
/// Throws if the checker does not compile, crashes, hangs or breaks the protocol.
Check check_output(Engine& engine, const Problem& problem, const Outputs& outputs);
Check check_output(Engine& engine, const Problem& problem, const Test& test,
                   std::string_view output);

/// Throws, with their file and line, if a test's flags for the default comparison are wrong.
void require_valid_flags(const Problem& problem, const std::vector<Test>& tests);

/// The hash of how the problem runs solutions and checks their outputs. Builds the checkers and the
/// interactor.
Digest checker_key(Engine& engine, const Problem& problem);

/// Runs the package's input validators. Returns what the first one to object said, or nothing.
/// Throws if one does not compile, or answers in another protocol than its own. Each gets its own
/// arguments from `settings`, then that test's arguments, and runs among that test's files.
std::string validate_input(Engine& engine, const Problem& problem, std::string_view input,
                           const Test& settings = {});

}  // namespace judge::engine
