// The conditions that `each` and `until` stand for.

#include "generators/schema/parse/conditions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "generators/schema/parse/expression_parser.hpp"
#include "generators/schema/parse/symbols.hpp"
#include "generators/schema/rules.hpp"

namespace judge::gen {
namespace {

using Op = Expression::Op;

/// For an index of the form i, i+k or i-k, how far it is from i. `counter` says which of a grid's
/// two indices stands for i.
std::optional<Int> offset_of(const Expression& index, Op counter) {
  const Op op = index.term().op;
  if (op == counter) return 0;
  if (op != Op::add && op != Op::subtract) return {};
  const bool is_turned = op == Op::add && index.left().constant();
  const std::optional<Int> offset = offset_of(is_turned ? index.right() : index.left(), counter);
  const std::optional<Int> step = (is_turned ? index.left() : index.right()).constant();
  if (!offset || !step || magnitude(*step) > most_values) return {};
  return op == Op::add ? *offset + *step : *offset - *step;
}

/// Each index of the elements that moves with the place, once. A condition is not checked where one
/// of them is out of range.
std::vector<ElementCondition::Neighbour> neighbours_among(const std::vector<Expression>& parts) {
  std::vector<ElementCondition::Neighbour> neighbours;
  std::set<std::tuple<size_t, Op, Op, Int>> seen;
  const auto add = [&](size_t field, const Expression& index, Op size) {
    for (const Op counter : {Op::place, Op::column}) {
      const std::optional<Int> offset = offset_of(index, counter);
      if (offset && seen.emplace(field, size, counter, *offset).second)
        neighbours.push_back({index, Expression::of_field(size, field)});
    }
  };
  for (const Expression& part : parts) {
    if (part.term().op != Op::element) continue;
    add(part.term().field, part.left(), Op::variable);
    if (part.term().right) add(part.term().field, part.right(), Op::width);
  }
  return neighbours;
}

/// How many places, or rows and columns, a use of the field itself lies from the current one.
std::pair<Int, Int> distance_of(const Expression& use, const Node& field, const Yaml& source) {
  const bool is_grid = field.kind == Kind::grid;
  if (use.term().op == Op::element) {
    const std::optional<Int> rows = offset_of(use.left(), Op::place);
    const std::optional<Int> columns = is_grid ? offset_of(use.right(), Op::column) : 0;
    if (rows && columns) return {*rows, *columns};
  }
  source.fail(
      fmt::format("'each' can use {0} only as {0}[{1}]{2}, {0}[{1}-1]{2}, {0}[{1}+1]{2} "
                  "and so on",
                  field.name, field.index_name, is_grid ? "[" + field.column_name + "]" : ""),
      is_grid ? "A rule on cells that lie far apart needs an input validator."
              : "Put a condition on the whole of it under 'require'.");
}

void add_element_condition(Node& field, const Expression& holds, const Yaml& source) {
  const Expression place = Expression::of_field(Op::place, field.id);
  std::vector parts{
      field.kind == Kind::grid
          ? Expression::of_cell(field.id, place, Expression::of_field(Op::column, field.id))
          : Expression::of_field(Op::element, field.id, place)};
  append(parts, holds.parts());
  ElementCondition rule{.holds = holds, .neighbours = neighbours_among(parts)};
  std::vector<std::pair<Int, Int>> distances;
  for (const Expression& part : holds.parts()) {
    const Op op = part.term().op;
    const bool reads_values =
        op == Op::sum || op == Op::least || op == Op::greatest || op == Op::element;
    if (reads_values && part.term().field == field.id)
      distances.push_back(distance_of(part, field, source));
  }
  if (!distances.empty()) std::tie(rule.ahead, rule.columns_ahead) = std::ranges::max(distances);
  for (const Expression& part : holds.conjuncts()) {
    if (part.is_one_sided()) rule.one_sided_parts.push_back(part);
  }
  field.is_indexed = true;
  field.each.push_back(std::move(rule));
}

/// The value that a program would take the word for, in a field of numbers.
std::optional<Int> as_value_of(const Node& field, const std::string& word) {
  Int value = 0;
  if (field.notation != Notation::number) return {};
  const bool is_value = !parse_value(word, field.decimals, field.digits, value) ||
                        !parse_value(word, field.decimals, 0, value);
  return is_value ? std::optional(value) : std::nullopt;
}

/// `until: x < 0` reads well, but would put that very text into every input.
void refuse_condition(const Model& model, const Node& list, const Yaml& until) {
  const std::string& text = *list.until;
  const size_t relation = text.find_first_of("<>=!");
  if (relation == std::string::npos || text.back() == '!') return;
  const std::string_view left = trim(std::string_view(text).substr(0, relation));
  const auto is_named = [&](const Node& node) { return node.is_field() && node.name == left; };
  if (std::ranges::none_of(model.nodes, is_named)) return;
  until.fail("'until' takes the text that ends the list, and not a condition",
             "Write that text, such as -1.");
}

void keep_from_array(Node& array, const Yaml& until) {
  const std::string& word = *array.until;
  if (word.empty() || contains(array.symbols, word)) {
    until.fail(fmt::format("'{}' cannot end {}", printable_line(word, 60), array.name),
               "Give a word that is not among its values.");
  }
  const std::optional<Int> value = as_value_of(array, word);
  if (!value || *value < array.values.low.constant().value_or(*value) ||
      *value > array.values.high.constant().value_or(*value)) {
    return;
  }
  const Expression element =
      Expression::of_field(Op::element, array.id, Expression::of_field(Op::place, array.id));
  add_element_condition(
      array,
      Expression(Op::unequal, element, *value)
          .written_as(fmt::format("{}[{}] != {}", array.name, array.index_name, word)),
      until);
}

/// The walk compares the text of every round with the last line. Where a round starts with plain
/// numbers, a condition says the same, so that draws can look ahead and inputs can be counted.
void keep_from_rounds(Model& model, Node& repeat, const Yaml& until) {
  Node& line = model.nodes[model.nodes[repeat.children.front()].children.front()];
  const std::vector<std::string> words = split_words(*repeat.until);
  if (line.kind != Kind::line || line.children.size() != words.size()) return;
  std::optional<Expression> differs;
  std::vector<std::string> texts;
  for (size_t i = 0; i < words.size(); ++i) {
    const Node& field = model.nodes[line.children[i]];
    const std::optional<Int> value = as_value_of(field, words[i]);
    if (field.kind != Kind::scalar || field.after || !value) return;
    const Expression part(Op::unequal, Expression::of_field(Op::variable, field.id), *value);
    differs = differs ? Expression(Op::either, *differs, part) : part;
    texts.push_back(field.name + " != " + words[i]);
  }
  line.conditions.push_back({differs->written_as(join(texts, " or ")), until.where()});
  repeat.has_until_condition = true;
}

}  // namespace

std::vector<Yaml> one_or_more(const Yaml& value) {
  return value.is_list() ? value.items() : std::vector{value};
}

void add_element_conditions(Model& model, Node& field, const Yaml& conditions) {
  Scope scope{model, model.block_of(field.id), field.id + 1};
  for (const std::string& index : {field.index_name, field.column_name}) {
    const Node* earlier = scope.find(index);
    if (earlier == nullptr) continue;
    conditions.fail(fmt::format("'each' calls the place of an element '{}', which is already a "
                                "name, on line {}",
                                index, earlier->where.line),
                    field.kind == Kind::grid
                        ? "Give the row and the column other names, as in 'index: [y, x]'."
                        : "Give the place another name, as in 'index: j'.");
  }
  scope.listed = &field;
  for (const Yaml& each : one_or_more(conditions)) {
    add_element_condition(field, parse_condition(each, scope), each);
  }
}

void add_terminator(Model& model, Node& list, const Yaml& until) {
  list.until = text_on_one_line(until);
  refuse_condition(model, list, until);
  if (list.kind == Kind::array) return keep_from_array(list, until);
  list.has_spare_zeros = std::ranges::any_of(model.nodes, [&](const Node& node) {
    return model.is_inside(node.id, list.id) && (node.decimals > 0 || node.digits > 1);
  });
  keep_from_rounds(model, list, until);
}

}  // namespace judge::gen
