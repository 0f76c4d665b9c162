#pragma once

#include <string>
#include <vector>

#include "generators/schema/model.hpp"

namespace judge::gen::drafting {

/// The conditions that might hold of a field and the fields before it, as a schema spells them.
struct PossibleConditions {
  /// Conditions for the key `require`. The plain ones are simple, such as a comparison of two
  /// terms. The compound ones are more elaborate.
  std::vector<std::string> plain;
  std::vector<std::string> compound;
  /// Conditions for the key `each`.
  std::vector<std::string> on_elements;
  /// Terms that might have a constant bound, of the field as a whole and of each element.
  std::vector<std::string> bounded;
  std::vector<std::string> bounded_elements;
};

PossibleConditions conditions_on(const Model& model, const Node& field);

/// The names of the whole numbers that a bound of the node can use. Of many, these are the first
/// and the nearest.
std::vector<std::string> numbers_before(const Model& model, const Node& node);

}  // namespace judge::gen::drafting
