#pragma once

#include <optional>
#include <string>

#include "engine/check/protocols.hpp"
#include "engine/engine.hpp"
#include "engine/result.hpp"
#include "engine/run/run_case.hpp"

namespace judge::engine {

/// An output, read again without the program's prompts and labels.
struct SecondReading {
  /// The result of checking `answers`. Empty if there were no prompts or labels to remove.
  std::optional<Check> check;
  /// The output without its prompts and labels.
  std::string answers;
  Wording wording;
};

const LabelBasis& label_basis(Engine& engine, const Problem& problem);

/// Whether a second reading of a rejected output could come to anything. It runs nothing.
bool deserves_second_reading(const Problem& problem, const Outputs& outputs);

/// Removes the program's prompts and labels from the output, and checks the rest. To learn them,
/// the first call for a program runs it on the tests of the LabelBasis and on an empty input.
/// Throws for JE.
SecondReading read_amid_labels(Engine& engine, const Problem& problem, const Program& program,
                               const Case& test, Outputs outputs);

}  // namespace judge::engine
