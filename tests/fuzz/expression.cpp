// The bytes are a bound or a condition, below the fields n, k, x, a and s.

#include <algorithm>

#include "base/yaml/node.hpp"
#include "generators/schema/parse/expression_parser.hpp"
#include "generators/schema/schema.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

using gen::Expression;
using gen::Int;
using Variables = std::vector<gen::Variable>;

gen::Model& earlier_fields() {
  static gen::Model model = gen::Schema::parse(R"(input:
  - {n: 1..10^5, k: -10^30..10^30, x: {real: -1..1, decimals: 2}}
  - a: {int: -9..9, count: 0..3}
  - s: {string: a-z, length: 1..3})",
                                               "input.yaml")
                                .model();
  return model;
}

/// Each field is at an end of its range or near zero, by two bits of `picks`.
Variables variables_for(const gen::Model& model, size_t picks) {
  Variables variables(model.nodes.size());
  for (const gen::Node& node : model.nodes) {
    if (!node.is_field()) continue;
    const gen::Range range = model.ranges[node.id];
    const Int values[] = {range.low, range.high, range.simplest(), range.clamp(2)};
    const Int value = values[picks % 4];
    picks /= 4;
    variables[node.id] = {.value = value};
    if (node.kind == gen::Kind::scalar) continue;
    variables[node.id] = {value, 7 * value, 7, 7, std::vector<Int>(static_cast<size_t>(value), 7)};
  }
  return variables;
}

void check_estimates(const Expression& parsed, const gen::Model& model,
                     const Variables& variables) {
  const std::optional<Int> value = parsed.evaluate(variables);
  if (!value) return;
  require(parsed.estimate({model.ranges}).contains(*value), "an estimate holds every value");
  for (const size_t next : parsed.fields()) {
    require(parsed.estimate({model.ranges, &variables, next}).contains(*value),
            "an estimate part of the way through an input holds every value");
  }
}

void check_bounds(const gen::OpenBounds& bounds, const gen::Model& model,
                  const Variables& variables) {
  if (bounds.low) check_estimates(*bounds.low, model, variables);
  if (bounds.high) check_estimates(*bounds.high, model, variables);
  if (!bounds.is_fixed) return;
  const std::optional<Int> up = bounds.low->evaluate(variables);
  const std::optional<Int> down = bounds.high->evaluate(variables);
  require(!up || !down || *up == *down || *up == *down + 1,
          "rounding up and rounding down differ by at most one");
}

void check_condition(const Expression& condition, const gen::Model& model,
                     const Variables& variables) {
  check_estimates(condition, model, variables);
  const auto holds = [&](const Expression& part) { return part.evaluate(variables) == 1; };
  require(holds(condition) == std::ranges::all_of(condition.conjuncts(), holds),
          "a condition holds exactly when its conjuncts do");
}

}  // namespace

void expression(std::string_view bytes) {
  gen::Model& model = earlier_fields();
  const gen::Scope scope{model, 0, model.nodes.size()};
  const Yaml source(std::make_shared<Yaml::Node>(
      Yaml::Node{.kind = Yaml::Node::Kind::scalar, .text = std::string(bytes)}));
  const size_t hash = std::hash<std::string_view>()(bytes);
  const Variables samples[] = {variables_for(model, hash), variables_for(model, hash >> 10),
                               variables_for(model, hash >> 20)};
  for (const int decimals : {0, 18}) {
    succeeds([&] {
      const gen::OpenBounds bounds = gen::parse_open_bounds(source, scope, decimals);
      for (const Variables& variables : samples) check_bounds(bounds, model, variables);
    });
  }
  succeeds([&] {
    const Expression condition = gen::parse_condition(source, scope);
    for (const Variables& variables : samples) check_condition(condition, model, variables);
  });
}

}  // namespace judge::fuzz
