#pragma once

#include "base/yaml/yaml.hpp"
#include "generators/schema/parse/scope.hpp"

namespace judge::gen {

/// Reads the `occurs` of an array, a string or a grid whose values are known already.
void parse_quotas(Node& field, const Yaml& occurs, const Scope& scope);
/// Likewise for `different`, which must be read after `occurs`.
void parse_variety(Node& field, const Yaml& different, const Scope& scope);

}  // namespace judge::gen
