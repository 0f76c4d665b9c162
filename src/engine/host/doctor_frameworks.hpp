#pragma once

#include <string>
#include <vector>

#include "engine/host/doctor.hpp"

namespace judge::engine {

/// Whether each test framework is installed, and then each library that tests may use with one.
/// `working` has the ids of the languages that work.
std::vector<Finding> look_for_frameworks(Engine& engine,
                                         const std::vector<language::Framework>& frameworks,
                                         const std::vector<std::string>& working);

}  // namespace judge::engine
