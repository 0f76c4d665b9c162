#pragma once

#include "base/yaml/yaml.hpp"
#include "generators/schema/parse/scope.hpp"

namespace judge::gen {

/// Reads the `occurs` of an array, a string or a grid whose values are known already.
void parse_quotas(Node& field, const Yaml& occurs, const Scope& scope);
/// Reads the `different` of such a field. Call it after parse_quotas.
void parse_variety(Node& field, const Yaml& different, const Scope& scope);

}  // namespace judge::gen
