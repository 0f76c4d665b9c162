#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace judge::authoring {

/// What a referee made of some inputs: for each, whether it passed. The referee may stop early, and
/// an input that it did not get to is evidence of nothing.
using Rulings = std::vector<bool>;

/// What can tell that an input is not valid.
struct Referee {
  /// Empty if the package has no program to ask.
  std::function<Rulings(const std::vector<std::string>&)> try_inputs;
  /// Whether an input that it lets through is valid. A reference that does not crash proves
  /// nothing, so it can confirm a rule but not lift one.
  bool is_validator = false;
};

}  // namespace judge::authoring
