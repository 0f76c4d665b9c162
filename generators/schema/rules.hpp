#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/schema/model.hpp"

namespace judge::gen {

/// What is wrong, in words that follow the name of a value or a field. It is empty if all is well.
using Complaint = std::optional<std::string>;

/// One instance of a field that holds several values.
struct Extent {
  Range values;
  /// These mean what they do in Node. A tree's width is its number of edges.
  std::size_t length = 0;
  std::size_t width = 1;
  /// The bounds of each of the field's quotas.
  std::vector<Range> times;
};

/// The extent without the field's border, if it has one.
Extent inside_border(const Node& field, Extent extent);
/// Whether the value at that place is in the field's border.
bool is_in_border(const Node& field, const Extent& extent, std::size_t place);

/// The value as it is written in the input.
std::string value_text(const Node& field, Int value);
/// Reads a number that is padded with zeros to `digits` digits. A real comes back in units of its
/// last decimal.
Complaint parse_value(std::string_view token, int decimals, std::size_t digits, Int& value);
/// The longest word that conditions can compare, as its code must stay below largest_value.
constexpr std::size_t longest_compared_word = 12;
/// The number that stands for a word in conditions. For one character, it is its ASCII code.
Int code_of(std::string_view word);
/// What conditions see of a value: a number as it is, and a character or a word by its code.
Int as_element(const Node& field, Int value);
/// The text with each number in its shortest spelling, so that "07 0.50" becomes "7 0.5".
std::string without_spare_zeros(std::string_view text);
/// "100", or "n-1 = 4".
std::string bound_text(const Expression& bound, Int value, int decimals = 0);

/// Checks a tree or a graph edge by edge, and fails as soon as it cannot be completed.
class EdgeRules {
 public:
  void start(const Node& field, const Extent& extent);
  /// Vertices count from 0.
  Complaint add(std::uint32_t from, std::uint32_t to);
  Complaint finish();

 private:
  std::uint32_t root_of(std::uint32_t vertex);

  const Node* field_ = nullptr;
  std::size_t vertices_ = 0;
  std::size_t left_ = 0;
  std::size_t parts_ = 0;
  std::vector<std::uint32_t> leaders_;
  IntSet pairs_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> arcs_;
};

}  // namespace judge::gen
