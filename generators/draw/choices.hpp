#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/schema/model.hpp"
#include "generators/schema/schema.hpp"

namespace judge::gen {

/// The choices of one instance of a field or a one_of, or the start of a repeat or a block.
///
/// A choice is kept as the value chosen, with the range it was chosen from, and not as its rank
/// there. So an edit to one field leaves the others as they were, unless they no longer fit.
struct Span {
  std::size_t node = 0;
  /// The number of repeats, one_ofs and blocks around it.
  std::size_t depth = 0;
  /// In the order of the text. An edge is its two vertices and then its weight.
  std::vector<Int> values;
  Range range;
  /// Of a tree or a graph.
  Range vertices;
  /// Of a grid.
  std::size_t columns = 0;
};

/// An input as its spans, each before those that it holds.
using Choices = std::vector<Span>;

struct Input {
  std::string text;
  Choices choices;
};

/// Fails as Schema::validate does. The text that comes back differs only in a real's last zeros.
Input read(const Schema& schema, std::string_view text, const std::string& file);

/// Draws from edited choices. What no longer fits is moved to the nearest value that does, cut, or
/// filled up with the simplest values. Empty if that gives no valid input.
std::optional<Input> redraw(const Schema& schema, const Choices& choices);

/// Whether a span's value at that place is a vertex.
bool is_vertex(const Node& node, std::size_t place);
Range range_at(const Node& node, const Span& span, std::size_t place);

/// The sequence of choices as ranks, in which 0 is the simplest value.
std::vector<Int> ranks(const Model& model, const Choices& choices);
/// Fewer choices, or as many and lower ones.
bool is_simpler(const std::vector<Int>& left, const std::vector<Int>& right);

}  // namespace judge::gen
