#pragma once

#include <optional>
#include <string_view>

#include "base/yaml/yaml.hpp"
#include "generators/schema/parse/scope.hpp"

namespace judge::gen {

/// Either end may be left out: "..100".
struct OpenBounds {
  std::optional<Expression> low;
  std::optional<Expression> high;
  bool is_fixed = false;
};

/// Reads "1..n", [1, n] or one expression. The bounds of a real are in units of its last decimal,
/// and are rounded inwards.
OpenBounds parse_open_bounds(const Yaml& value, const Scope& scope, int decimals = 0);
Bounds parse_bounds(const Yaml& value, const Scope& scope, int decimals = 0);

/// `text` is all or part of `source`, which errors point at.
Expression parse_expression(std::string_view text, const Yaml& source, const Scope& scope,
                            int decimals = 0);
/// Fails where the value could have a fraction, in place of rounding it.
Expression parse_whole_number(const Yaml& source, const Scope& scope);
Expression parse_condition(const Yaml& source, const Scope& scope);

}  // namespace judge::gen
