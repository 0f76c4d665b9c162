#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generators/draft/questions.hpp"
#include "generators/schema/schema.hpp"

/// The inputs on which a draft is tried. A seed gives the same ones everywhere.
namespace judge::authoring {

/// With no program to judge them, draws only show that the draft allows an input.
constexpr std::size_t draws_without_referee = 8;

struct TrialInputs {
  /// Different ones, mostly small, and the shortest first.
  std::vector<std::string> inputs;
  /// Why some draws found no input, or why none was kept.
  std::string trouble;
  std::size_t failed = 0;
  std::size_t too_large = 0;
  /// The total size of all that was drawn, including the inputs that were dropped as duplicates.
  std::size_t bytes = 0;
};

/// Edge cases, random inputs, and a few of the greatest size, as `judge stress` would try them.
/// There are fewer than `count` if even the small ones are long.
TrialInputs trial_inputs(const gen::Schema& schema, std::uint64_t seed, std::size_t count);

/// A few inputs that only the looser of two answers to the question allows. Another seed
/// gives others.
std::vector<std::string> inputs_between(const gen::Schema& tighter, const gen::Schema& looser,
                                        const gen::drafting::Question& question,
                                        std::uint64_t seed = 0);

}  // namespace judge::authoring
