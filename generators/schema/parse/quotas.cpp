#include "generators/schema/parse/quotas.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "generators/schema/parse/expression_parser.hpp"
#include "generators/schema/parse/symbols.hpp"

namespace judge::gen {
namespace {

Quota quota_of(std::string characters, const Yaml& times, const Scope& scope) {
  const OpenBounds bounds = parse_open_bounds(times, scope);
  if (!bounds.low && !bounds.high) times.fail("both bounds are missing", "Write 1.. or ..7.");
  return {std::move(characters), bounds.low.value_or(0), bounds.high};
}

}  // namespace

void parse_variety(Node& field, const Yaml& different, const Scope& scope) {
  if (!field.quotas.empty() || field.once > 0)
    different.fail("'different' cannot go with 'occurs' or 'once'", "Remove one of them.");
  if (different.is_scalar() && contains(split_words("true yes"), to_lower(different.text()))) {
    different.fail("'different' takes the number of different values, such as 1..5",
                   "If no value may come twice, write 'distinct: true'.");
  }
  field.quotas.push_back(quota_of("", different, scope));
  field.quotas.back().counts_different_values = true;
}

void parse_quotas(Node& field, const Yaml& occurs, const Scope& scope) {
  if (!occurs.is_map()) {
    if (field.once > 0) {
      occurs.fail("a bound for every character cannot go with 'once'",
                  "Name the characters, as in 'occurs: {a: 1.., b: 1..}'.");
    }
    field.quotas.push_back(quota_of("", occurs, scope));
    return;
  }
  if (field.notation != Notation::character) {
    occurs.fail("only the characters of a string or a grid can be named under 'occurs'",
                "Give one range for every value, as in 'occurs: 1..3'.");
  }
  std::vector<std::string> free = field.symbols;
  free.resize(free.size() - field.once);
  for (const auto& [key, times] : occurs.entries()) {
    const std::vector<std::string> characters = parse_alphabet(key);
    for (const std::string& character : characters) {
      if (std::erase(free, character) > 0) continue;
      key.fail(contains(field.symbols, character)
                   ? fmt::format("it is said twice how often '{}' occurs", character)
                   : fmt::format("{} cannot hold '{}'", field.name, character),
               "Name each of the field's characters at most once under 'occurs' and 'once'.");
    }
    field.quotas.push_back(quota_of(join(characters, ""), times, scope));
  }
}

}  // namespace judge::gen
