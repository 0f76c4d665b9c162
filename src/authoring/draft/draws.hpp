#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generators/draft/questions.hpp"
#include "generators/schema/schema.hpp"

/// The inputs on which a draft is tried. A seed gives the same ones everywhere.
namespace judge::authoring {

struct TrialInputs {
  /// Different ones, mostly small, and the shortest first.
  std::vector<std::string> inputs;
  /// Why some draws found no input, and how many.
  std::string trouble;
  std::size_t failed = 0;
};

/// Edge cases, random inputs, and a few of the greatest size, as `judge stress` would try them.
TrialInputs trial_inputs(const gen::Schema& schema, std::uint64_t seed, std::size_t count);

/// A few inputs that only the looser of two answers to the question allows.
std::vector<std::string> inputs_between(const gen::Schema& tighter, const gen::Schema& looser,
                                        const gen::drafting::Question& question);

}  // namespace judge::authoring
