#pragma once

#include <functional>

#include "engine/engine.hpp"
#include "engine/submission/sources.hpp"
#include "package/problem.hpp"

namespace judge::engine {

struct BuiltSubmission : Build {
  Sources sources;
};

struct BuildHooks {
  /// Told the language before compiling, so that the caller knows it even after a failure.
  std::function<void(const Language&)> on_language;
  /// Done while the compiler runs, if a worker is free, and otherwise after it.
  std::function<void()> meanwhile;
};

/// Prepares a solution of the problem, holds it to the package's rules, and builds it. Throws for a
/// failure that is not the submission's: a broken toolchain, or broken files of the package's own.
BuiltSubmission build_submission(Engine& engine, const Problem& problem,
                                 const Submission& submission, const BuildHooks& hooks = {});

}  // namespace judge::engine
