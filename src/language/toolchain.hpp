#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "language/language.hpp"
#include "sandbox/sandbox.hpp"

namespace judge::language {

/// A language as it is installed on this host.
struct Toolchain {
  /// The language, with each command's tool replaced by its path and {prefix} filled in.
  Language language;
  /// The sandbox that its programs need.
  sandbox::Profile profile;
  /// Every path that its programs can read in that sandbox, with links resolved. Empty if they run
  /// unconfined.
  std::vector<fs::path> readable;
  /// Changes with the language's definition and with the installed tools.
  Digest identity;
  /// The paths that were looked at to find the toolchain, including missing ones, with their status
  /// at the time of the search. has_changed() compares against these.
  std::vector<std::string> watched;
  Digest watched_status;
  std::chrono::steady_clock::time_point found_at = std::chrono::steady_clock::now();

  /// Whether a tool has been installed, replaced or removed since. It costs a stat of each path.
  bool has_changed() const;
};

/// Finds the language's tools on PATH, seeing through shims. Throws, with the package to install,
/// if they are missing.
Toolchain find_toolchain(const Language& language, sandbox::Level level);

}  // namespace judge::language
