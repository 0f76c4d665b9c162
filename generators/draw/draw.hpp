#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generators/draw/shapes.hpp"
#include "generators/schema/schema.hpp"

namespace judge::gen {

/// How large to draw the sizes: the fields that decide how long the input is.
struct Size {
  enum class Rule { any, min, max, within };

  Rule rule = Rule::any;
  /// The sizes for the rule `within`. A field whose bounds lie outside this range takes the nearer
  /// bound.
  Range range;
};

struct Shaping {
  /// The name of a field. If it is empty, the shape applies to every field that it suits, except
  /// the sizes.
  std::string field;
  Shape shape = Shape::mixed;
};

/// What a draw aims at. It comes as near as the schema allows.
struct Style {
  Size size;
  /// A later entry overrides an earlier one. A field that no entry applies to is `mixed`.
  std::vector<Shaping> shapes;
  /// Edge cases are tidy: vertices and edges are not shuffled, and one round takes all of a capped
  /// sum.
  bool is_tidy = false;
  std::size_t most = most_values;
  /// A condition that few numbers meet makes each a search. After this many misses in all, the draw
  /// throws TooLarge.
  std::size_t most_misses = SIZE_MAX;
};

/// Draws a valid input. The same schema, seed and style give the same bytes on every machine and in
/// every version. Throws if the schema allows no input, or so few that the search gives up.
std::string draw(const Schema& schema, std::uint64_t seed, const Style& style = {});

struct Drawn {
  std::string text;
  /// The number of its values and rounds. Unlike the length of the text, this does not depend on
  /// how large the values are.
  std::size_t size = 0;
  /// No input of the size that was asked for was found, so the draw took any.
  bool has_given_up_size = false;
};

Drawn draw_and_measure(const Schema& schema, std::uint64_t seed, const Style& style);

}  // namespace judge::gen
