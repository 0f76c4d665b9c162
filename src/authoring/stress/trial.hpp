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
  /// The reference's own verdict, if its failure caused a JE.
  std::optional<Verdict> reference_verdict;
  /// A TLE by so little that the next run might pass.
  bool is_marginal = false;
  /// Empty for AC. Its fields on origin and shrinking are not filled in.
  Counterexample example;

  /// Whether the checker or the host has failed, which is a JE that is not the reference's.
  bool is_fault() const { return verdict == Verdict::je && !reference_verdict; }
  bool is_like(const Trial& other) const {
    return verdict == other.verdict && reference_verdict == other.reference_verdict;
  }
};

/// Runs the reference and the program on the input, with the arguments of `settings`. For a
/// hand-written test, `answer` is its answer, which the reference must match too. The reference's
/// answer is kept in the store, but the program's result is not. A failure of judge or of the
/// package is returned as JE.
Trial try_input(Engine& engine, const Problem& problem, const Program& program,
                const std::string& input, const Test& settings,
                const std::string* answer = nullptr);

}  // namespace judge::authoring
