// The worst-case shapes make inputs on which a well-known algorithm is slow or wrong, though it
// does well on random ones. They are drawn only where a recipe names them.
//
// A schema can blunt such a shape in many ways. Those that show in the schema alone are refused by
// misfit(). For the rest, harmless_shapes() runs the algorithm on the input that was drawn.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/draw/draw.hpp"

namespace judge::gen {

/// Why a worst-case shape can never work on the field, in words that follow the field's name. It is
/// empty if the shape may work, or is no worst case.
Complaint misfit(Shape shape, const Node& field, const Model& model);

/// Whether the field's values must all differ: it is distinct, or is all that a distinct repeat
/// holds.
bool must_differ(const Node& field, const Model& model);

bool has_worst_case(const Style& style);

/// Where the field decides how many rounds share a capped sum of sizes, this gives the most rounds
/// that can each have the full size, since a slow program suffers most from large rounds. It is
/// empty for any other field.
std::optional<Int> rounds_of_full_size(const Node& field, const Model& model);

/// How many values a worst-case shape must give, and from which range.
struct Room {
  Range range;
  std::size_t count = 0;
  bool is_distinct = false;
};

std::vector<Int> worst_case_values(Shape shape, const Room& room, Random& random);

/// The values of a graph in a worst-case shape, laid out as those of draw_edges are.
std::vector<Int> worst_case_edges(const Node& field, const Extent& extent, Shape shape,
                                  ValueStream& weights, Random& random);

/// Those of the style's worst-case shapes that have too little effect in `input`, which was drawn
/// in that style.
std::vector<Shaping> harmless_shapes(const Schema& schema, const Style& style,
                                     std::string_view input);

/// What a worst-case shape needs in order to work, in words that follow "It needs".
std::string needs_of(Shape shape);

}  // namespace judge::gen
