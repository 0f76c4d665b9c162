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
/// A choice is kept as the chosen value and the range that it was chosen from, and not as its rank
/// in that range. So an edit to one field leaves the others as they were, unless they no longer
/// fit.
struct Span {
  std::size_t node = 0;
  /// The number of repeats, one_ofs and blocks around it.
  std::size_t depth = 0;
  /// In the order of the text. An edge is its two vertices and then its weight.
  std::vector<Int> values;
  Range range;
  /// The labels that the vertices of a tree or a graph can have.
  Range vertices;
  /// The number of a grid's columns, which is 1 for an array or a string.
  std::size_t columns = 0;
};

/// An input as a list of spans. Each span comes before the spans inside it.
using Choices = std::vector<Span>;

struct Input {
  std::string text;
  Choices choices;
};

/// Reads an input into its choices, and throws as Schema::validate does. The text in the result is
/// written anew, and can differ only in the zeros at the end of a real.
Input read(const Schema& schema, std::string_view text, const std::string& file);

/// Makes an input from edited choices. A value that no longer fits is moved to the nearest one that
/// does, and a list is cut or filled up with the simplest values. The result is empty if that gives
/// no valid input.
std::optional<Input> redraw(const Schema& schema, const Choices& choices);

/// Whether a span's value at that place is a vertex.
bool is_vertex(const Node& node, std::size_t place);
Range range_at(const Node& node, const Span& span, std::size_t place);

/// The sequence of choices as ranks, in which 0 is the simplest value.
std::vector<Int> ranks(const Model& model, const Choices& choices);
/// Whether `left` has fewer choices, or has as many and is lower where the two first differ.
bool is_simpler(const std::vector<Int>& left, const std::vector<Int>& right);

}  // namespace judge::gen
