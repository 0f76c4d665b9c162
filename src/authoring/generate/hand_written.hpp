#pragma once

#include <string>
#include <vector>

#include "authoring/generate/sources.hpp"

namespace judge::authoring {

/// Validates the inputs of the tests with these names, each with the bounds of its group, and
/// checks their answers against the reference and the checker.
void validate_hand_written(Engine& engine, const Problem& problem, const gen::Recipe& recipe,
                           const std::vector<std::string>& names);

}  // namespace judge::authoring
