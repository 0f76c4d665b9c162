#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/yaml.hpp"
#include "generators/model.hpp"

namespace judge::gen {

/// The fields that an expression may use: those before `end`, in `block` or a block around it.
struct Scope {
  Model& model;
  std::size_t block = 0;
  std::size_t end = 0;

  /// The field, or the repeat whose index has that name, or null.
  Node* find(std::string_view name) const;
  std::vector<std::string> names() const;
};

bool is_name(std::string_view text);

/// Either end may be left out: "..100".
struct OpenBounds {
  std::optional<Expression> low;
  std::optional<Expression> high;
  bool is_fixed = false;
};

/// "1..n", [1, n] or one expression, in units of the last of `decimals` digits, rounded inwards.
OpenBounds parse_open_bounds(const Yaml& value, const Scope& scope, int decimals = 0);
Bounds parse_bounds(const Yaml& value, const Scope& scope, int decimals = 0);

/// `text` is all or part of `source`, which errors point at.
Expression parse_expression(std::string_view text, const Yaml& source, const Scope& scope,
                            int decimals = 0);
Expression parse_condition(const Yaml& source, const Scope& scope);

}  // namespace judge::gen
