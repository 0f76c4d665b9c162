#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/generate.hpp"

namespace judge {

struct SavedCase {
  /// "secret/input-1a2b3c4d".
  std::string test;
  /// False if the recipe had it already.
  bool is_new = false;
  std::vector<std::string> notes;
};

/// Adds the input to the problem's recipe, or starts one, and brings the data and the lock into
/// line. Throws, with the recipe as it was, if that cannot be done.
SavedCase save_case(Engine& engine, const Problem& problem, const std::string& input,
                    std::string_view comment, const GenerationProgress& progress = {});

}  // namespace judge
