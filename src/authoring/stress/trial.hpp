#pragma once

#include <optional>
#include <string>

#include "authoring/stress/result.hpp"
#include "engine/engine.hpp"
#include "package/problem.hpp"

namespace judge::authoring {

/// What came of one input.
struct Trial {
  Verdict verdict = Verdict::je;
  /// Where a JE is the reference's doing, what it got.
  std::optional<Verdict> reference_verdict;
  /// A TLE by so little that the next run might pass.
  bool is_marginal = false;
  /// Empty for AC. It says nothing of origin and shrinking.
  Counterexample example;

  bool is_like(const Trial& other) const {
    return verdict == other.verdict && reference_verdict == other.reference_verdict;
  }
};

/// Runs the reference and the program on the input, with the arguments of `settings`. `answer` is a
/// hand-written test's own, which the reference must match too. The reference's answer is stored,
/// and the program's result is not. A failure of ours or of the package is returned as JE.
Trial try_input(Engine& engine, const Problem& problem, const Program& program,
                const std::string& input, const Test& settings,
                const std::string* answer = nullptr);

}  // namespace judge::authoring
