#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "authoring/mutate/mutate.hpp"
#include "authoring/stress/stress.hpp"

namespace judge::authoring {

/// Looks for inputs that tell surviving mutants from the reference.
class WitnessSearch {
 public:
  /// Adds a note if the problem has no way to make inputs.
  WitnessSearch(Engine& engine, const Problem& problem, std::uint64_t seed,
                std::vector<std::string>& notes);

  /// Fills in what was found. Returns the cause if the package failed.
  std::string examine(Survivor& survivor);

 private:
  StressResult search(const Program& program);

  std::optional<StressTester> tester_;
  std::uint64_t seed_;
  bool can_try_all_ = false;
  /// By the hash of what was compiled: many mistakes make the same machine code.
  std::map<Digest, StressResult> results_;
};

}  // namespace judge::authoring
