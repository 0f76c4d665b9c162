#include "generators/draw/edges.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "generators/schema/parse/scope.hpp"
#include "generators/schema/pattern.hpp"

namespace judge::gen {
namespace {

/// A case that pins one value keeps the other sizes small.
constexpr Size modest_size{Size::Rule::within, {3, 8}};

class EdgeLister {
 public:
  EdgeLister(const Model& model, Size size) : model_(model), size_(size) {}

  std::vector<EdgeCase> list() {
    add({.name = "min", .family = "bounds", .style{{Size::Rule::min}, {{"", Shape::min}}}});
    add({.name = "max", .family = "bounds", .style{size_, {{"", Shape::max}}}});
    for (const Node& node : model_.nodes) {
      if (node.is_field()) add_field(node);
      if (!node.length.is_fixed && (node.until || node.is_on_one_line)) add_counts(node);
      if (!node.starts.empty()) add_orders(node);
    }
    for (const Node& later : model_.nodes) {
      for (const Node& earlier : model_.nodes) {
        if (earlier.id < later.id && go_together(earlier, later)) add_corners(earlier, later);
      }
    }
    return std::move(cases_);
  }

 private:
  void add(EdgeCase edge) {
    edge.style.is_tidy = true;
    // Fields of the same name, in the shapes of a one_of, are shaped together.
    if (std::ranges::count(cases_, edge.name, &EdgeCase::name) == 0) {
      cases_.push_back(std::move(edge));
    }
  }

  void add_shapes(const Node& field, const std::string& family,
                  std::initializer_list<Shape> shapes) {
    for (const Shape shape : shapes) {
      add({field.name + "-" + name_of(shape), family, field.name, {size_, {{field.name, shape}}}});
    }
  }

  void add_field(const Node& field) {
    using enum Shape;
    if (field.has_edges()) add_shapes(field, "shapes", {path, star, binary, caterpillar});
    const Range range = model_.widest(field.values);
    if (!field.has_values() || range.size() <= 1) return;
    const bool is_number = field.notation == Notation::number;
    if (field.kind == Kind::scalar && !field.repeat && is_number && !field.follows_running) {
      add_values(field, range);
    }
    add_shapes(field, "bounds", {min, max});
    if (field.pattern) return add_examples(field);
    if (field.is_balanced) return add_brackets(field);
    if (field.kind == Kind::scalar && (!field.repeat || field.is_size)) return;

    if (is_number && !field.is_permutation) add_shapes(field, "powers", {powers});
    if (field.kind == Kind::scalar && model_.nodes[field.parent].children.size() > 1) return;
    add_shapes(field, "shapes", {equal});
    if (field.has_edges() || field.order != Order::any) return;
    add_shapes(field, "shapes", {sorted, reversed});
    if (!field.is_distinct) add_shapes(field, "shapes", {alternating});
    if (field.kind == Kind::string) add_shapes(field, "shapes", {palindrome});
  }

  /// The list's name in the names of cases. The author need not have named a repeat.
  static std::string label_of(const Node& node) {
    return is_name(node.name) ? node.name : "rounds";
  }

  void add_counts(const Node& list) {
    const Range range = model_.widest(list.length);
    for (const Int count : {range.low, range.low + 1, range.low + 2, range.high}) {
      if (!range.contains(count) || count > most_values) continue;
      add({join({label_of(list), "count", number_text(count)}, "-"),
           "bounds",
           list.name,
           {modest_size},
           std::pair(list.id, count)});
    }
  }

  /// The order of a repeat's kinds of line decides how far its running values get.
  void add_orders(const Node& repeat) {
    using enum Shape;
    const Node& first = model_.nodes[model_.nodes[repeat.children.front()].children.front()];
    if (first.kind != Kind::one_of) return;
    for (const Shape shape : {min, max, sorted, reversed, alternating}) {
      add({label_of(repeat) + "-" + name_of(shape),
           "shapes",
           repeat.name,
           {size_, {{first.name, shape}}}});
    }
  }

  void add_examples(const Node& field) {
    size_t number = 0;
    for (const std::string& text : field.pattern->examples()) {
      add({.name = field.name + "-example-" + std::to_string(++number),
           .family = "shapes",
           .field = field.name,
           .style{modest_size},
           .example = std::pair(field.id, text)});
    }
  }

  void add_brackets(const Node& field) {
    using enum Shape;
    for (const auto& [name, shape] :
         {std::pair("-nested", sorted), {"-flat", alternating}, {"-equal", equal}}) {
      add({field.name + name, "shapes", field.name, {size_, {{field.name, shape}}}});
    }
  }

  /// Whether two numbers are neighbours on a line, or the earlier one bounds the later one.
  bool go_together(const Node& earlier, const Node& later) const {
    for (const Node* field : {&earlier, &later}) {
      if (field->kind != Kind::scalar || field->notation != Notation::number ||
          model_.widest(field->values).size() <= 1) {
        return false;
      }
    }
    return earlier.repeat == later.repeat &&
           ((earlier.parent == later.parent && earlier.id + 1 == later.id) ||
            contains(later.values.low.fields(), earlier.id) ||
            contains(later.values.high.fields(), earlier.id));
  }

  void add_corners(const Node& earlier, const Node& later) {
    using enum Shape;
    for (const auto& [first, second] : {std::pair(min, max), std::pair(max, min)}) {
      add({join({earlier.name, name_of(first), later.name, name_of(second)}, "-"),
           "bounds",
           later.name,
           {size_, {{earlier.name, first}, {later.name, second}}}});
    }
  }

  void add_values(const Node& field, Range range) {
    // A real's edges are the whole numbers and the steps beside its bounds and zero.
    const Int unit = power_of_ten(field.decimals);
    std::vector<Int> values = edge_values(range);
    if (unit > 1) {
      values = {range.low, range.low + 1, -1, 1, range.high - 1, range.high};
      for (const Int whole : edge_values({range.low / unit, range.high / unit})) {
        values.push_back(whole * unit);
      }
    }
    for (const Int value : values) {
      if (!range.contains(value)) continue;
      const std::string digits = replace_all(number_text(value, field.decimals), ".", "_");
      add({field.name + "-" + replace_all(digits, "-", "minus"),
           value == range.low || value == range.high ? "bounds" : "powers",
           field.name,
           {modest_size},
           std::pair(field.id, value)});
    }
  }

  const Model& model_;
  Size size_;
  std::vector<EdgeCase> cases_;
};

void hold_at(Node& node, Int value) {
  Bounds& bounds = node.kind == Kind::scalar ? node.values : node.length;
  bounds.low = {Expression::Op::max, bounds.low, value};
  bounds.high = {Expression::Op::min, bounds.high, value};
  // The length is now a range, whose two ends tell earlier fields what they must leave room for.
  if (node.kind != Kind::scalar) bounds.is_fixed = false;
}

/// On a long input, a shape that a condition rules out can use up the whole search. The same size
/// is then tried with uniform random values.
std::optional<Drawn> draw_shape(const Schema& schema, Style style, std::uint64_t seed) {
  constexpr std::uint64_t tries = 4;
  for (std::uint64_t turn = 0; turn < tries; ++turn) {
    try {
      return draw_and_measure(schema, seed + turn, style);
    } catch (const TooLarge&) {
      throw;
    } catch (const Error&) {
      style.shapes = {{"", Shape::uniform}};
    }
  }
  // A small plain draw throws if the fault lies with the schema and not with this case.
  draw(schema, seed, {modest_size});
  return std::nullopt;
}

}  // namespace

std::vector<EdgeCase> edge_cases(const Schema& schema, Size size) {
  return EdgeLister(schema.model(), size).list();
}

std::optional<std::string> draw_edge_case(const Schema& schema, const EdgeCase& edge,
                                          std::uint64_t seed) {
  std::optional<Drawn> drawn = draw_and_measure_edge_case(schema, edge, seed);
  return drawn ? std::optional(std::move(drawn->text)) : std::nullopt;
}

std::optional<Drawn> draw_and_measure_edge_case(const Schema& schema, const EdgeCase& edge,
                                                std::uint64_t seed) {
  if (!edge.is_pinned()) return draw_shape(schema, edge.style, seed);
  auto model = std::make_shared<Model>(schema.model());
  try {
    if (edge.pin) hold_at(model->nodes[edge.pin->first], edge.pin->second);
    if (edge.example) {
      const auto& [id, text] = *edge.example;
      Node& field = model->nodes[id];
      if (!text.empty()) field.pattern = std::make_shared<Pattern>(pattern_for(text), field.where);
      hold_at(field, text.size());
    }
    analyse(*model, true);
    return draw_and_measure(Schema(model), seed, edge.style);
  } catch (const TooLarge&) {
    throw;
  } catch (const Error&) {
    return {};
  }
}

}  // namespace judge::gen
