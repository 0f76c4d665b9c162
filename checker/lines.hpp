#pragma once

#include <optional>
#include <string_view>

#include "checker/compare.hpp"

namespace judge::checker {

/// For texts with the same tokens: the first place where their lines are laid out differently.
std::optional<Difference> compare_layout(std::string_view answer_text, std::string_view output_text,
                                         Comparison::Lines lines);

}  // namespace judge::checker
