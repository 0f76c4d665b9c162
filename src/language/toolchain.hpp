#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "language/language.hpp"
#include "sandbox/level.hpp"

namespace judge::language {

/// A language as it is installed on this host.
struct Toolchain {
  /// The language, with each command's tool replaced by its path and {prefix} filled in.
  Language language;
  /// What its programs must be able to read.
  std::vector<std::string> folders;
  /// Changes with the language's definition and with the installed tools.
  Digest identity;
};

/// Finds the language's tools on PATH, seeing through shims. Throws, with the package to install,
/// if they are missing.
Toolchain find_toolchain(const Language& language, sandbox::Level level);

}  // namespace judge::language
