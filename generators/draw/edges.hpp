#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generators/draw/draw.hpp"

namespace judge::gen {

/// An edge case is a draw in a given style, perhaps with one field held at a given value.
struct EdgeCase {
  /// "min", "n-128", "a-sorted", "edges-path".
  std::string name;
  /// "bounds", "powers" or "shapes".
  std::string family;
  /// The field that it is about. Empty for "min" and "max".
  std::string field;
  Style style;
  /// A number, or the size of a list, that is held at one value: its node and the value.
  std::optional<std::pair<std::size_t, Int>> pin;
  /// A pattern that is held at one text: its node and the text.
  std::optional<std::pair<std::size_t, std::string>> example;

  bool is_pinned() const { return pin || example; }
};

/// Lists the edge cases. Two have all values at their least and at their greatest. For each field,
/// others have its bounds, every 2^k and 10^k with their neighbours, and its usual shapes. The
/// shapes are drawn at `size`.
std::vector<EdgeCase> edge_cases(const Schema& schema, Size size = {Size::Rule::max});

/// Empty if the rest of the schema rules the pinned value out. Two cases may give the same input.
std::optional<std::string> draw_edge_case(const Schema& schema, const EdgeCase& edge,
                                          std::uint64_t seed);
std::optional<Drawn> draw_and_measure_edge_case(const Schema& schema, const EdgeCase& edge,
                                                std::uint64_t seed);

}  // namespace judge::gen
