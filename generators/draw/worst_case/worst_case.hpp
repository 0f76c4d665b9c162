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

/// Why a worst-case shape can never work on the field, to follow the field's name. Empty if it may,
/// and for every other shape.
Complaint misfit(Shape shape, const Node& field, const Model& model);

/// Whether the field's values must all differ: it is distinct, or is all that a distinct repeat
/// holds.
bool must_differ(const Node& field, const Model& model);

bool has_worst_case(const Style& style);

/// For a field that decides how many rounds share a capped sum of sizes: as many as can each have
/// the full size, since a slow program suffers most from large rounds. Empty for any other field.
std::optional<Int> rounds_of_full_size(const Node& field, const Model& model);

/// The values that a worst-case shape is to fill.
struct Room {
  Range range;
  std::size_t count = 0;
  bool is_distinct = false;
};

std::vector<Int> worst_case_values(Shape shape, const Room& room, Random& random);

/// As draw_edges(), for a graph.
std::vector<Int> worst_case_edges(const Node& field, const Extent& extent, Shape shape,
                                  ValueStream& weights, Random& random);

/// The style's worst-case shapes that have too little effect in an input that was drawn in it.
std::vector<Shaping> harmless_shapes(const Schema& schema, const Style& style,
                                     std::string_view input);

/// What a worst-case shape needs in order to work, to follow "It needs".
std::string needs_of(Shape shape);

}  // namespace judge::gen
