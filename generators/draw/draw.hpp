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
  /// For `within`. A size whose bounds lie outside it takes the nearer bound.
  Range range;
};

struct Shaping {
  /// A field's name. Empty for every field that the shape suits, but for the sizes.
  std::string field;
  Shape shape = Shape::mixed;
};

/// What a draw aims at. It comes as near as the schema allows.
struct Style {
  Size size;
  /// Later ones win. What none names is `mixed`.
  std::vector<Shaping> shapes;
  /// As an edge case is: vertices and edges in order, and a capped sum all in one round.
  bool is_tidy = false;
  std::size_t most = most_values;
};

/// A valid input. The same schema, seed and style give the same bytes, everywhere and for ever.
/// Fails if the schema allows none, or so few that the search gave up.
std::string draw(const Schema& schema, std::uint64_t seed, const Style& style = {});

struct Drawn {
  std::string text;
  /// Its values and rounds. Unlike its bytes, this does not depend on how large the values are.
  std::size_t size = 0;
  /// No input of the size that was asked for was found, so the draw took any.
  bool has_given_up_size = false;
};

Drawn draw_and_measure(const Schema& schema, std::uint64_t seed, const Style& style);

}  // namespace judge::gen
