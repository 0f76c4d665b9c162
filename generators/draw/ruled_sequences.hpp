#pragma once

#include <optional>
#include <vector>

#include "generators/draw/shapes.hpp"

namespace judge::gen {

/// Draws the values of a field that has rules on its elements. The shape's values are changed where
/// a rule demands it. If no try succeeds, the result breaks a rule, and the walk says which.
std::vector<Int> draw_ruled_sequence(const Node& field, const Extent& extent,
                                     std::optional<Int> max_sum, Shape shape,
                                     std::vector<Variable>& variables, RecentValues& recent,
                                     Random& random);

}  // namespace judge::gen
