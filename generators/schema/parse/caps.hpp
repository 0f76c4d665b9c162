#pragma once

#include "generators/schema/model.hpp"
#include "generators/schema/parse/options.hpp"

namespace judge::gen {

/// Reads a field's max_sum. It caps the sum of an array, or else the field's sum over all rounds.
void add_field_cap(Model& model, Node& field, const Options& options);

/// Reads a repeat's max_sum, which gives terms with their limits.
void add_repeat_caps(Model& model, const Node& repeat, const Yaml& caps);

/// If the condition is such as "sum(n) <= 2*10^5", in or on a repeat, adds it as a cap. Returns
/// false for any other condition.
bool add_cap_from_condition(Model& model, const Node& node, const Yaml& condition);

}  // namespace judge::gen
