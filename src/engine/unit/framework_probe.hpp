#pragma once

#include <string>
#include <vector>

#include "engine/build/builder.hpp"
#include "package/unit_tests.hpp"

namespace judge::engine {

/// Builds and runs the probe of `library`, which is the framework itself or one of its extras. One
/// that has no probe passes. The framework's language must work.
bool passes_probe(Builder& builder, const language::Framework& framework,
                  const language::TestLibrary& library);

/// Throws, with the package to install, if a framework or library of these tests fails its probe.
void require_installed(Builder& builder, const package::UnitTests& tests);

/// Says how to install these packages. A name may be empty, because a language or a framework that
/// a course has added need not name its package.
std::string install_remedy(std::vector<std::string> packages);

}  // namespace judge::engine
