#include "generators/schema/parse/caps.hpp"

#include <fmt/core.h>

#include "base/strings.hpp"
#include "generators/schema/parse/expression_parser.hpp"

namespace judge::gen {
namespace {

Scope inside(Model& model, const Node& repeat) {
  return Scope::after(model, model.nodes[repeat.children.front()]);
}

const Node* outermost_repeat(const Model& model, const Node& node) {
  const Node* found = nullptr;
  for (size_t id = node.parent; id != 0; id = model.nodes[id].parent) {
    if (model.nodes[id].kind == Kind::repeat) found = &model.nodes[id];
  }
  return found;
}

void add_cap(Model& model, const Node& repeat, const Scope& scope, std::string term,
             std::string_view limit, const Yaml& source) {
  const Node* named = scope.find(term);
  if (named != nullptr && named->kind == Kind::string) term = "len(" + term + ")";
  limit = trim(limit);
  if (limit.starts_with("..") || limit.starts_with("<=")) limit.remove_prefix(2);
  Cap cap{.term = parse_expression(term, source, scope),
          .limit = parse_expression(limit, source, Scope::before(model, repeat)),
          .where = source.where(),
          .repeat = repeat.id};
  const std::vector<size_t> fields = cap.term.fields();
  if (fields.empty() || fields.back() <= repeat.id || !model.nodes[fields.back()].is_field()) {
    source.fail(fmt::format("'{}' uses no field of the repeat", cap.term.text()),
                "Name one, as in 'max_sum: {n: 2*10^5}'.");
  }
  for (const size_t id : fields) {
    if (model.nodes[id].decimals > 0) source.fail("reals cannot be capped", "Use an int.");
  }
  cap.field = fields.back();
  for (const size_t id : {cap.repeat, cap.field}) model.nodes[id].caps.push_back(model.caps.size());
  model.caps.push_back(std::move(cap));
}

}  // namespace

void add_field_cap(Model& model, Node& field, const Options& options) {
  const Yaml limit = options["max_sum"];
  if (field.kind == Kind::array) {
    if (options.map()["sum"] || options.map()["total"]) {
      limit.fail("this could be an exact sum or a cap", "For a cap, write 'max_sum'.");
    }
    const Expression most =
        parse_expression(limit.text(), limit, Scope::before(model, field), field.decimals);
    field.conditions.push_back(
        {at_most(Expression::of_field(Expression::Op::sum, field.id), most)
             .written_as(fmt::format("sum({}) <= {}", field.name, most.text())),
         limit.where()});
  } else if (const Node* repeat = outermost_repeat(model, field)) {
    add_cap(model, *repeat, Scope::after(model, field), field.name, limit.text(), limit);
  } else {
    limit.fail(fmt::format("'{}' occurs once, so it has no sum", field.name),
               "A max_sum belongs to an array, or to a field inside a repeat.");
  }
}

void add_repeat_caps(Model& model, const Node& repeat, const Yaml& caps) {
  if (!caps.is_map()) caps.fail("the cap names no field", "Write 'max_sum: {n: 2*10^5}'.");
  for (const auto& [term, limit] : caps.entries()) {
    add_cap(model, repeat, inside(model, repeat), term.text(), limit.text(), limit);
  }
}

bool add_cap_from_condition(Model& model, const Node& node, const Yaml& condition) {
  const std::string text = replace_all(condition.text(), "≤", "<=");
  const size_t relation = text.find("<=");
  const std::string_view left = trim(std::string_view(text).substr(0, relation));
  if (relation == std::string::npos || !left.starts_with("sum(") || !left.ends_with(')') ||
      left.find("sum(", 1) != std::string_view::npos) {
    return false;
  }
  const std::string term(trim(left.substr(4, left.size() - 5)));
  const Node* named = Scope::after(model, node).find(term);
  const Node* repeat = node.kind == Kind::repeat ? &node : outermost_repeat(model, node);
  if (repeat == nullptr || (named != nullptr && named->kind == Kind::array)) return false;
  add_cap(model, *repeat, repeat == &node ? inside(model, node) : Scope::after(model, node), term,
          std::string_view(text).substr(relation + 2), condition);
  return true;
}

}  // namespace judge::gen
