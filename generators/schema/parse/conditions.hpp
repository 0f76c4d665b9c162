#pragma once

#include "base/yaml/yaml.hpp"
#include "generators/schema/parse/scope.hpp"

namespace judge::gen {

/// The items of a list, or the one value that stands in its place.
std::vector<Yaml> one_or_more(const Yaml& value);

/// Adds the conditions under `each` to an array or a string.
void add_element_conditions(Model& model, Node& field, const Yaml& conditions);

/// Reads the `until` of an array or a repeat, and adds the condition that keeps its values or
/// rounds from being taken for the end.
void add_terminator(Model& model, Node& list, const Yaml& until);

}  // namespace judge::gen
