#pragma once

#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "language/framework.hpp"

namespace judge::engine {

/// Builds and runs the program that shows whether the framework is installed. A framework that has
/// no such program passes. Its language must work.
bool passes_probe(Engine& engine, const language::Framework& framework);

/// Says how to install these packages. A name may be empty, because a language or a framework that
/// a course has added need not name its package.
std::string install_remedy(std::vector<std::string> packages);

}  // namespace judge::engine
