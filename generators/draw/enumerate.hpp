#pragma once

#include <string>
#include <vector>

#include "generators/schema/integer.hpp"
#include "generators/schema/schema.hpp"

namespace judge::gen {

struct DomainSize {
  Int inputs = 0;
  /// If this is false, there are at least `inputs` inputs.
  bool is_exact = true;

  /// "9,999 inputs", "at least 10^36 inputs".
  std::string text() const;
};

/// How many valid inputs there are, worked out at once and without drawing any.
DomainSize domain_size(const Schema& schema);

/// Lists every valid input, simplest first. If there are more than `most`, it throws an error that
/// says how many there are.
std::vector<std::string> all_inputs(const Schema& schema, std::size_t most = 1'000'000);

}  // namespace judge::gen
