#pragma once

#include <string>
#include <vector>

#include "generators/schema/parse/expression_parser.hpp"
#include "generators/schema/parse/options.hpp"

namespace judge::gen {

/// The keys of a field or a repeat, in a schema or in a recipe's bounds.
Options field_options(const Yaml& map);

/// Whether the keys describe a string: by its characters, by a pattern or by its brackets.
bool describes_string(const Options& options);

/// Fills in a field from its description. Conditions, `until`, max_sum and the keys of several
/// strings are left to the caller, as they concern other nodes too.
void parse_field(Node& field, const Yaml& description, const Scope& scope);

Order parse_order(const Yaml& value);
/// Reads the promises that are stated, and leaves the others.
void parse_graph_rules(GraphRules& rules, const Options& options);
/// Fails on options that cannot go together.
void check_field(const Node& field, const Yaml& description);

}  // namespace judge::gen
