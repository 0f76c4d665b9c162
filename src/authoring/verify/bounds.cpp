// Warns of the schema's bounds that no test reaches.

#include <fmt/core.h>

#include <algorithm>
#include <compare>
#include <map>
#include <mutex>
#include <set>

#include "authoring/generate/fresh.hpp"
#include "authoring/verify/parts.hpp"
#include "generators/draw/choices.hpp"
#include "generators/draw/edges.hpp"
#include "generators/schema/spacing.hpp"

namespace judge::authoring::verifying {
namespace {

/// One end of a field's values, or of its length.
struct SchemaBound {
  size_t node = 0;
  bool is_length = false;
  bool is_upper = false;

  auto operator<=>(const SchemaBound&) const = default;
};

using SchemaBounds = std::set<SchemaBound>;

SchemaBounds all_bounds(const gen::Model& model) {
  SchemaBounds bounds;
  for (const gen::Node& node : model.nodes) {
    for (const bool is_upper : {false, true}) {
      if (node.has_values() && node.notation == gen::Notation::number && !node.values.is_fixed) {
        bounds.insert({node.id, false, is_upper});
      }
      if (!node.length.is_fixed) bounds.insert({node.id, true, is_upper});
    }
  }
  return bounds;
}

size_t length_of(const gen::Model& model, const gen::Choices& choices, size_t place) {
  const gen::Span& span = choices[place];
  const gen::Node& node = model.nodes[span.node];
  if (node.has_edges()) return static_cast<size_t>(span.vertices.size());
  if (node.kind != gen::Kind::repeat) return span.values.size() / std::max<size_t>(span.columns, 1);
  size_t rounds = 0;
  while (++place < choices.size() && choices[place].depth > span.depth) {
    if (choices[place].node == node.children.front()) ++rounds;
  }
  return rounds;
}

/// The bounds that the input reaches. One that is invalid by more than its spacing reaches none,
/// and another check reports it.
SchemaBounds bounds_reached(const gen::Schema& schema, std::string_view input) {
  gen::Choices choices;
  try {
    choices = gen::read(schema, input, "").choices;
  } catch (const Error&) {
    const std::optional<std::string> tidy = gen::respaced(schema, input);
    if (!tidy) return {};
    choices = gen::read(schema, *tidy, "").choices;
  }
  const gen::Model& model = schema.model();
  SchemaBounds reached;
  const auto note = [&](size_t node, bool is_length, gen::Range range, gen::Int value) {
    if (value == range.low) reached.insert({node, is_length, false});
    if (value == range.high) reached.insert({node, is_length, true});
  };
  for (size_t place = 0; place < choices.size(); ++place) {
    const gen::Span& span = choices[place];
    const gen::Node& node = model.nodes[span.node];
    for (size_t index = 0; index < span.values.size(); ++index) {
      if (!gen::is_vertex(node, index)) note(node.id, false, span.range, span.values[index]);
    }
    if (node.length.is_fixed) continue;
    note(node.id, true, model.widest(node.length),
         static_cast<gen::Int>(length_of(model, choices, place)));
  }
  return reached;
}

/// For each bound, the name of an edge case that reaches it. Only bounds that have such a case
/// count as missed, because other rules may put a bound out of reach: a connected graph of several
/// vertices cannot have 0 edges.
std::map<SchemaBound, std::string> edge_cases_reaching(const gen::Schema& schema,
                                                       const SchemaBounds& bounds) {
  std::map<SchemaBound, std::string> names;
  for (const gen::EdgeCase& edge : gen::edge_cases(schema)) {
    const auto may_reach = [&](const SchemaBound& bound) {
      return !names.contains(bound) &&
             (edge.field.empty() || edge.field == schema.model().nodes[bound.node].name);
    };
    if (edge.family != "bounds" || std::ranges::none_of(bounds, may_reach)) continue;
    std::optional<std::string> input;
    try {
      input = gen::draw_edge_case(schema, edge, 1);
    } catch (const Error&) {
      continue;  // It is too large to draw.
    }
    if (!input) continue;
    for (const SchemaBound& bound : bounds_reached(schema, *input)) {
      if (bounds.contains(bound)) names.emplace(bound, edge.name);
    }
  }
  return names;
}

std::string bound_in_words(const gen::Node& node, const SchemaBound& bound) {
  const gen::Bounds& both = bound.is_length ? node.length : node.values;
  const gen::Expression& end = bound.is_upper ? both.high : both.low;
  const std::string value =
      end.text().empty()
          ? gen::number_text(end.constant().value_or(0), bound.is_length ? 0 : node.decimals)
          : end.text();
  const char* what = bound.is_length                  ? "the size of "
                     : node.has_edges()               ? "a weight in "
                     : node.kind != gen::Kind::scalar ? "a value in "
                                                      : "";
  return fmt::format("{}{} reaches its {} bound, {}", what, node.name,
                     bound.is_upper ? "upper" : "lower", value);
}

}  // namespace

void check_bounds(Engine& engine, const Problem& problem, Verification& found) {
  const std::optional<gen::Schema> stated = schema_of(problem);
  if (!stated) return;
  const gen::Schema& schema = *stated;
  SchemaBounds missed = all_bounds(schema.model());
  std::mutex mutex;
  engine.workers.for_each(problem.tests.size(), [&](size_t index) {
    if (const std::lock_guard lock(mutex); missed.empty()) return;
    const SchemaBounds reached =
        bounds_reached(schema, *engine.test_data.read(problem, problem.tests[index].input).text);
    const std::lock_guard lock(mutex);
    for (const SchemaBound& bound : reached) missed.erase(bound);
  });
  for (const auto& [bound, edge] : edge_cases_reaching(schema, missed)) {
    const gen::Node& node = schema.model().nodes[bound.node];
    found.warnings.emplace_back(
        node.where, "there is no test in which " + bound_in_words(node, bound),
        problem.recipe.empty()
            ? "Add such a test, or narrow the bound."
            : fmt::format("Add '- edges: [{}]' to generators/tests.yaml, or narrow the bound.",
                          edge));
  }
}

}  // namespace judge::authoring::verifying
