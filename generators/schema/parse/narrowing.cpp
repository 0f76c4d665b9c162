// Applies a recipe's bounds to a schema. They can only rule inputs out, and never allow new ones.

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "generators/schema/parse/conditions.hpp"
#include "generators/schema/parse/field_parser.hpp"
#include "generators/schema/parse/symbols.hpp"
#include "generators/schema/parse/yaml_hints.hpp"
#include "generators/schema/pattern.hpp"
#include "generators/schema/schema.hpp"

namespace judge::gen {
namespace {

Expression tighter(Expression::Op op, const Expression& old, const Expression& added) {
  const Expression both(op, old, added);
  if (both.constant()) return both.constant() == added.constant() ? added : old;
  return both.written_as(fmt::format("{}({}, {})", op == Expression::Op::min ? "min" : "max",
                                     old.text(), added.text()));
}

/// Narrows all fields of one name. The shapes of a one_of often share names.
class Narrowing {
 public:
  Narrowing(const Model& original, Model& model, const Yaml& key)
      : original_(original), model_(model) {
    std::vector<std::string> names;
    for (const Node& node : original.nodes) {
      const bool is_open_repeat = node.kind == Kind::repeat && !node.length.is_fixed;
      if (!node.is_field() && !is_open_repeat && !node.is_on_one_line) continue;
      if (node.name == key.text()) fields_.push_back(&node);
      if (!contains(names, node.name)) names.push_back(node.name);
    }
    if (fields_.empty()) {
      key.fail(fmt::format("the schema has no field '{}'", printable_line(key.text(), 60)),
               suggest(key.text(), names));
    }
  }

  void apply(const Yaml& value) {
    for (const Node* original : fields_) {
      Node& field = model_.nodes[original->id];
      if (field.is_on_one_line) {
        // The other keys, and bounds without a key, are about each of the strings.
        const bool has_count = value.is_map() && field_options(value).has("count");
        if (has_count) narrow_bounds(field, &Node::length, field_options(value)["count"]);
      } else if (value.is_map()) {
        apply_options(field, field_options(value));
      } else if (field.has_free_length && value.is_scalar() &&
                 field.pattern->matches(value.text())) {
        narrow_pattern(field, pattern_for(value.text()), value);
      } else if (field.kind == Kind::string || field.kind == Kind::repeat) {
        narrow_bounds(field, &Node::length, value);
      } else {
        narrow_values(field, value);
      }
    }
  }

 private:
  void apply_options(Node& field, const Options& options) {
    std::vector<std::string> keys{"require"};
    if (field.has_edges()) keys.emplace_back("weight");
    if (field.kind == Kind::graph) {
      keys.insert(keys.end(), {"simple", "connected", "acyclic", "loops", "parallel_edges"});
    }
    if (field.is_field() && !field.has_edges() && !field.pattern) {
      keys.emplace_back(field.is_balanced                       ? "brackets"
                        : field.notation == Notation::character ? "string"
                        : field.notation == Notation::word      ? "word"
                        : field.decimals > 0                    ? "real"
                                                                : "int");
    }
    if (field.kind == Kind::array || field.kind == Kind::string) {
      keys.insert(keys.end(), {field.kind == Kind::array ? "count" : "length", "each"});
      if (!field.pattern && !field.is_balanced) keys.insert(keys.end(), {"sorted", "distinct"});
    }
    if (field.kind == Kind::grid) keys.emplace_back("each");
    if (field.pattern) keys.emplace_back("pattern");
    if (model_.whole_of(field).is_on_one_line) keys.emplace_back("count");
    options.allow(keys, "the bounds of " + field.name);

    for (const char* key : {"int", "real", "string", "brackets", "word", "weight"}) {
      if (options.has(key)) narrow_values(field, options[key]);
    }
    const char* length = field.kind == Kind::array ? "count" : "length";
    if (options.has(length)) narrow_bounds(field, &Node::length, options[length]);
    if (options.has("pattern"))
      narrow_pattern(field, options["pattern"].text(), options["pattern"]);
    if (options.has("each")) add_element_conditions(model_, field, options["each"]);
    if (options.has("sorted")) {
      const Order order = parse_order(options["sorted"]);
      if (field.order != Order::any && field.order != order) {
        options["sorted"].fail("the schema gives another order", "Remove 'sorted' here.");
      }
      field.order = order;
    }
    field.is_distinct = field.is_distinct || options.flag("distinct");
    parse_graph_rules(field.graph, options);
    check_field(field, options.map());
    if (options.has("require")) {
      for (const Yaml& each : one_or_more(options["require"])) {
        field.conditions.push_back(
            {parse_condition(each, {model_, model_.block_of(field.id), field.id + 1}),
             each.where()});
      }
    }
  }

  static void narrow_pattern(Node& field, const std::string& text, const Yaml& source) {
    auto pattern = std::make_shared<Pattern>(text, source.where());
    if (!field.pattern->includes(*pattern)) {
      source.fail(fmt::format("this matches texts that {} cannot hold", field.name),
                  "Bounds here can only narrow those of the schema.");
    }
    field.pattern = std::move(pattern);
  }

  void narrow_values(Node& field, const Yaml& value) {
    if (!field.has_values() || field.is_permutation) {
      value.fail(fmt::format("the values of '{}' follow from its size", field.name),
                 "Narrow the field that gives the size.");
    }
    // With fewer possible values, fewer would have to occur, and that would allow new inputs.
    if (!field.quotas.empty() && field.quotas.front().characters.empty() &&
        !field.counts_different_values() && field.quotas.front().least.constant() != 0) {
      value.fail(fmt::format("every possible value of '{}' must occur", field.name),
                 "Narrow the field that bounds its values.");
    }
    if (field.notation == Notation::number) return narrow_bounds(field, &Node::values, value);
    const std::vector<std::string> kept = field.notation == Notation::word ? value.texts()
                                          : field.is_balanced              ? parse_brackets(value)
                                                                           : parse_alphabet(value);
    for (const std::string& symbol : kept) {
      if (std::ranges::none_of(fields_,
                               [&](const Node* each) { return contains(each->symbols, symbol); })) {
        value.fail(fmt::format("{} cannot hold '{}'", field.name, printable_line(symbol)),
                   "Bounds here can only narrow those of the schema.");
      }
    }
    std::vector<std::string> symbols;
    std::optional<Int> border;
    // The symbols may end with a diagonal's own character, which this count leaves out.
    const auto count = static_cast<size_t>(field.values.high.constant().value_or(0) + 1);
    for (size_t i = 0; i < count; ++i) {
      // A closing bracket stays or goes with its opening one.
      const bool stays = contains(kept, field.symbols[field.is_balanced ? i - i % 2 : i]);
      if (field.border == i) border = symbols.size();
      if (stays || field.border == i || i + field.once >= field.symbols.size()) {
        symbols.push_back(field.symbols[i]);
      }
    }
    if (field.once > 0 && symbols.size() == field.once) {
      value.fail("only characters that occur once are left", "Keep another.");
    }
    const std::string diagonal =
        field.diagonal ? field.symbols[static_cast<size_t>(*field.diagonal)] : "";
    set_symbols(field, std::move(symbols));
    if (field.diagonal) set_diagonal(field, diagonal);
    field.border = border;
  }

  void narrow_bounds(Node& field, Bounds Node::*member, const Yaml& value) {
    const int decimals = member == &Node::values ? field.decimals : 0;
    const OpenBounds added =
        parse_open_bounds(decimals > 0 ? with_decimal_points(value) : value,
                          {model_, model_.block_of(field.id), field.id}, decimals);
    Bounds& bounds = field.*member;
    if (member == &Node::length && bounds.is_fixed) {
      value.fail(fmt::format("the length of {} is {}", field.name, bounds.low.text()),
                 "Narrow the field that gives the length.");
    }
    Range allowed = original_.widest(original_.nodes[field.id].*member);
    for (const Node* each : fields_) {
      if (each->is_on_one_line != field.is_on_one_line) continue;
      const Range range = original_.widest(each->*member);
      allowed = {std::min(allowed.low, range.low), std::max(allowed.high, range.high)};
    }
    for (const std::optional<Expression>& end : {added.low, added.high}) {
      if (!end || allowed.contains(end->constant().value_or(allowed.low))) continue;
      value.fail(fmt::format("{} is outside {}..{}, the bounds of {}", end->text(),
                             number_text(allowed.low, decimals),
                             number_text(allowed.high, decimals), field.name),
                 "Bounds here can only narrow those. To keep one end, leave it out: ..100.");
    }
    if (added.low) bounds.low = tighter(Expression::Op::max, bounds.low, *added.low);
    if (added.high) bounds.high = tighter(Expression::Op::min, bounds.high, *added.high);
    bounds.is_fixed = false;
  }

  const Model& original_;
  Model& model_;
  std::vector<const Node*> fields_;
};

}  // namespace

Schema Schema::narrowed(const Yaml& bounds) const {
  if (bounds.entries().empty()) return *this;
  Model model = *model_;
  for (const auto& [key, value] : bounds.entries()) Narrowing(*model_, model, key).apply(value);
  try {
    analyse(model, true);
  } catch (const Error& error) {
    bounds.fail(error.message(), error.remedy());
  }
  return Schema(std::make_shared<Model>(std::move(model)));
}

}  // namespace judge::gen
