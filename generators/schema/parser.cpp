// The structure of a schema: lines, repeats, one_of, running values, conditions and caps.

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "generators/schema/conditions.hpp"
#include "generators/schema/field_parser.hpp"
#include "generators/schema/schema.hpp"
#include "generators/schema/token_ends.hpp"
#include "generators/schema/yaml_hints.hpp"

namespace judge::gen {
namespace {

constexpr size_t most_schema_nodes = 2000;

bool is_require(const Yaml& key) { return key.text() == "require" || key.text() == "requires"; }

/// Whether a one_of lists lines, and not words.
bool lists_lines(const Yaml& shapes) {
  return shapes.is_map() ||
         (shapes.is_list() && !shapes.items().empty() && !shapes.items().front().is_scalar());
}

class SchemaParser {
 public:
  Model parse(const Yaml& root, Constants constants) {
    model_.constants = std::move(constants);
    if (root.is_list()) root.fail("the list has no heading", "Start the file with 'input:'.");
    root.allow_keys({"input"});
    // Nodes are filled in through references while more are added.
    model_.nodes.reserve(most_schema_nodes);
    parse_block(0, root.required("input"));
    model_.nodes.front().name = "the input";
    model_.nodes.shrink_to_fit();
    analyse(model_, false);
    find_token_ends(model_);
    return std::move(model_);
  }

 private:
  Node& add(Kind kind, size_t parent, const Yaml& source, std::string name = {}) {
    const size_t id = model_.nodes.size();
    if (id == most_schema_nodes) {
      source.fail(fmt::format("the schema has more than {} parts", most_schema_nodes),
                  "Use arrays and repeats.");
    }
    if (id > 0 && kind != Kind::running) model_.nodes[parent].children.push_back(id);
    return model_.nodes.emplace_back(Node{.kind = kind,
                                          .name = std::move(name),
                                          .where = source.where(),
                                          .id = id,
                                          .parent = parent});
  }

  /// What is known at the start of the node, and what is known by now.
  Scope before(const Node& node) { return {model_, model_.block_of(node.id), node.id}; }
  Scope after(const Node& node) { return {model_, model_.block_of(node.id), model_.nodes.size()}; }

  static std::string new_name(const Yaml& key, const Scope& scope) {
    if (!is_name(key.text())) {
      key.fail(fmt::format("'{}' cannot be a name", printable_line(key.text(), 60)),
               "Use letters, digits and _, and put a space after the colon.");
    }
    if (const Node* earlier = scope.find(key.text())) {
      key.fail(fmt::format("'{}' is already a name, on line {}", key.text(), earlier->where.line),
               "Rename one of the two.");
    }
    return key.text();
  }

  void parse_block(size_t parent, const Yaml& items) {
    Node& block = add(Kind::block, parent, items);
    const bool is_one_line = items.is_map() && parent != block.id;
    for (const Yaml& item : is_one_line ? std::vector<Yaml>{items} : items.items()) {
      parse_item(block, item);
    }
    if (block.children.empty()) {
      items.fail("no line is described", "Add one, such as '- n: {int: 1..100}'.");
    }
  }

  void parse_item(Node& block, const Yaml& item) {
    if (!item.is_map()) {
      item.fail("expected the fields of a line", "Write them like '- n: {int: 1..100}'.");
    }
    const Options options = field_options(item);
    const bool repeats = options.has("repeat") && (options.has("lines") || options.has("one_of"));
    if (repeats || (options.has("one_of") && lists_lines(options["one_of"]))) {
      return parse_holder(block, options, item, repeats ? "the repeat" : "the line");
    }
    std::vector<Yaml::Entry> fields = item.entries();
    std::erase_if(fields, [&](const Yaml::Entry& entry) {
      return is_require(entry.key) || is_set(entry.key);
    });
    if (fields.size() == 1 && spans_lines(fields[0].value)) {
      const std::string name = new_name(fields[0].key, after(block));
      const Options inner = field_options(fields[0].value);
      if (inner.has("repeat") || inner.has("one_of")) {
        parse_holder(block, inner, fields[0].key, name);
      } else {
        add_field(block.id, fields[0]);
      }
    } else if (!fields.empty()) {
      parse_line(add(Kind::line, block.id, item, "the line"), fields);
    }
    if (block.children.empty()) item.fail("no field comes before this", "Put the fields first.");
    Node& last = model_.nodes[block.children.back()];
    if (!last.updates.empty()) {
      item.fail("this belongs to the line before, whose 'set' comes last of all",
                "Move it into that line.");
    }
    for (const auto& [key, value] : item.entries()) {
      if (is_require(key)) add_conditions(last, value);
      if (is_set(key)) add_updates(last, value);
    }
  }

  /// Outside a repeat with running values, `set` is a name like any other.
  bool is_set(const Yaml& key) const { return running_values_ > 0 && key.text() == "set"; }

  Assignment assignment(const Node& running, const Yaml& value, const Scope& scope) const {
    const Expression parsed = parse_expression(value.text(), value, scope);
    const auto is_real = [&](size_t id) { return model_.nodes[id].decimals > 0; };
    if (std::ranges::any_of(parsed.fields(), is_real) || contains(value.text(), '.')) {
      value.fail("a running value is a whole number", "Use an int.");
    }
    return {running.id, parsed};
  }

  void add_running_values(Node& repeat, const Yaml& values) {
    if (!values.is_map()) {
      values.fail("expected names with their first values", "Write 'running: {size: 0}'.");
    }
    for (const auto& [key, value] : values.entries()) {
      if (key.text() == repeat.index_name) key.fail("the index has this name", "Rename one.");
      const Node& running = add(Kind::running, repeat.parent, key, new_name(key, after(repeat)));
      repeat.starts.push_back(assignment(running, value, before(repeat)));
    }
  }

  void add_updates(Node& node, const Yaml& updates) {
    const std::string remedy = "Write 'set: {size: size + 1}', with a name from 'running'.";
    if (!updates.is_map()) updates.fail("expected running values with their next values", remedy);
    for (const auto& [key, value] : updates.entries()) {
      const Node* running = after(node).find(key.text());
      if (running == nullptr || running->kind != Kind::running) {
        key.fail(fmt::format("'{}' is not a running value", printable_line(key.text(), 60)),
                 remedy);
      }
      node.updates.push_back(assignment(*running, value, after(node)));
    }
  }

  static bool spans_lines(const Yaml& description) {
    if (!description.is_map()) return false;
    const Options options = field_options(description);
    return options.has("repeat") || options.has("tree") || options.has("graph") ||
           options.has("grid") || options.has("rows") ||
           (options.has("one_of") && lists_lines(options["one_of"]));
  }

  void parse_line(const Node& line, const std::vector<Yaml::Entry>& fields) {
    for (const Yaml::Entry& entry : fields) {
      if (spans_lines(entry.value)) {
        entry.key.fail(fmt::format("'{}' takes lines of its own", printable_line(entry.key.text())),
                       "Give it a list item of its own: start it with '- '.");
      }
      Node& field = add_field(line.id, entry);
      field.ends_line = &entry == &fields.back() && field.parent == line.id;
    }
  }

  Node& add_field(size_t parent, const Yaml::Entry& entry) {
    const std::string name = new_name(entry.key, after(model_.nodes[parent]));
    const std::optional<Options> options =
        entry.value.is_map() ? std::optional(field_options(entry.value)) : std::nullopt;
    const size_t outermost = model_.nodes.size();
    if (options && describes_string(*options) && options->has("count")) {
      Node& repeat = add(Kind::repeat, parent, entry.key, name);
      repeat.is_on_one_line = true;
      repeat.length = parse_bounds((*options)["count"], before(repeat));
      repeat.is_distinct = options->flag("distinct");
      parent = add(Kind::block, repeat.id, entry.key).id;
    }
    Node& field = add(Kind::scalar, parent, entry.key, name);
    parse_field(field, entry.value, before(field));
    if (!options) return field;
    Node& whole = model_.nodes[outermost];
    if (options->has("after")) whole.after = text_on_one_line((*options)["after"]);
    if (options->has("separator")) whole.separator = text_on_one_line((*options)["separator"]);
    field.index_name = options->has("index") ? new_name((*options)["index"], after(field)) : "i";
    if (options->has("each")) add_element_conditions(model_, field, (*options)["each"]);
    if (options->has("until")) add_terminator(model_, field, (*options)["until"]);
    if (options->has("max_sum")) add_field_cap(field, *options);
    if (options->has("require")) add_conditions(field, (*options)["require"]);
    return field;
  }

  void parse_holder(const Node& block, const Options& options, const Yaml& source,
                    const std::string& name) {
    if (!options.has("repeat")) {
      options.allow({"one_of", "require"}, "a one_of");
      Node& one_of = parse_one_of(block.id, options["one_of"], name);
      if (options.has("require")) add_conditions(one_of, options["require"]);
      return;
    }
    const std::string body = options.has("one_of") && !options.has("lines") ? "one_of" : "lines";
    options.allow({"repeat", body, "until", "index", "running", "distinct", "max_sum", "require"},
                  "a repeat");
    Node& repeat = add(Kind::repeat, block.id, source, name);
    repeat.length = parse_bounds(options["repeat"], before(repeat));
    repeat.is_distinct = options.flag("distinct");
    if (options.has("index")) repeat.index_name = new_name(options["index"], before(repeat));
    if (options.has("running")) add_running_values(repeat, options["running"]);
    running_values_ += repeat.starts.size();
    if (body == "lines") {
      parse_block(repeat.id, options.required("lines"));
    } else {
      parse_one_of(add(Kind::block, repeat.id, source).id, options["one_of"], name);
    }
    running_values_ -= repeat.starts.size();
    if (options.has("until")) add_terminator(model_, repeat, options["until"]);
    if (options.has("max_sum")) {
      if (!options["max_sum"].is_map()) {
        options["max_sum"].fail("the cap names no field", "Write 'max_sum: {n: 2*10^5}'.");
      }
      for (const auto& [term, limit] : options["max_sum"].entries()) {
        add_cap(repeat, inside(repeat), term.text(), limit.text(), limit);
      }
    }
    if (options.has("require")) add_conditions(repeat, options["require"]);
  }

  Node& parse_one_of(size_t parent, const Yaml& shapes, const std::string& name) {
    if (!lists_lines(shapes)) shapes.fail("expected lines", "List one '- {...}' for each shape.");
    Node& one_of = add(Kind::one_of, parent, shapes, name);
    const auto add_shape = [&](const Yaml& shape) {
      const bool is_wrapped = shape.is_map() && shape.entries().size() == 1 && shape["lines"];
      parse_block(one_of.id, is_wrapped ? shape["lines"] : shape);
    };
    if (shapes.is_map()) {
      for (const auto& entry : shapes.entries()) add_shape(entry.value);
    } else {
      for (const Yaml& shape : shapes.items()) add_shape(shape);
    }
    if (one_of.children.empty()) shapes.fail("no shape is given", "List one '- {...}' for each.");
    return one_of;
  }

  Scope inside(const Node& repeat) { return after(model_.nodes[repeat.children.front()]); }

  const Node* outermost_repeat(const Node& node) const {
    const Node* found = nullptr;
    for (size_t id = node.parent; id != 0; id = model_.nodes[id].parent) {
      if (model_.nodes[id].kind == Kind::repeat) found = &model_.nodes[id];
    }
    return found;
  }

  void add_field_cap(Node& field, const Options& options) {
    const Yaml limit = options["max_sum"];
    if (field.kind == Kind::array) {
      if (options.map()["sum"] || options.map()["total"]) {
        limit.fail("this could be an exact sum or a cap", "For a cap, write 'max_sum'.");
      }
      const Expression most = parse_expression(limit.text(), limit, before(field), field.decimals);
      field.conditions.push_back(
          {at_most(Expression::of_field(Expression::Op::sum, field.id), most)
               .written_as(fmt::format("sum({}) <= {}", field.name, most.text())),
           limit.where()});
    } else if (const Node* repeat = outermost_repeat(field)) {
      add_cap(*repeat, after(field), field.name, limit.text(), limit);
    } else {
      limit.fail(fmt::format("'{}' occurs once, so it has no sum", field.name),
                 "A max_sum belongs to an array, or to a field inside a repeat.");
    }
  }

  void add_cap(const Node& repeat, const Scope& scope, std::string term, std::string_view limit,
               const Yaml& source) {
    const Node* named = scope.find(term);
    if (named != nullptr && named->kind == Kind::string) term = "len(" + term + ")";
    limit = trim(limit);
    if (limit.starts_with("..") || limit.starts_with("<=")) limit.remove_prefix(2);
    Cap cap{.term = parse_expression(term, source, scope),
            .limit = parse_expression(limit, source, before(repeat)),
            .where = source.where(),
            .repeat = repeat.id};
    const std::vector<size_t> fields = cap.term.fields();
    if (fields.empty() || fields.back() <= repeat.id || !model_.nodes[fields.back()].is_field()) {
      source.fail(fmt::format("'{}' uses no field of the repeat", cap.term.text()),
                  "Name one, as in 'max_sum: {n: 2*10^5}'.");
    }
    for (const size_t id : fields) {
      if (model_.nodes[id].decimals > 0) source.fail("reals cannot be capped", "Use an int.");
    }
    cap.field = fields.back();
    for (const size_t id : {cap.repeat, cap.field})
      model_.nodes[id].caps.push_back(model_.caps.size());
    model_.caps.push_back(std::move(cap));
  }

  /// "sum(n) <= 2*10^5" in, on or after a repeat is a cap.
  bool add_cap_from_condition(const Node& node, const Yaml& condition) {
    const std::string text = replace_all(condition.text(), "≤", "<=");
    const size_t relation = text.find("<=");
    const std::string_view left = trim(std::string_view(text).substr(0, relation));
    if (relation == std::string::npos || !left.starts_with("sum(") || !left.ends_with(')') ||
        left.find("sum(", 1) != std::string_view::npos) {
      return false;
    }
    const std::string term(trim(left.substr(4, left.size() - 5)));
    const Node* named = after(node).find(term);
    const Node* repeat = node.kind == Kind::repeat ? &node : outermost_repeat(node);
    if (repeat == nullptr || (named != nullptr && named->kind == Kind::array)) return false;
    add_cap(*repeat, repeat == &node ? inside(node) : after(node), term,
            std::string_view(text).substr(relation + 2), condition);
    return true;
  }

  void add_conditions(Node& node, const Yaml& conditions) {
    for (const Yaml& each : one_or_more(conditions)) {
      if (add_cap_from_condition(node, each)) continue;
      node.conditions.push_back({parse_condition(each, after(node)), each.where()});
    }
  }

  Model model_;
  /// How many running values the repeats that are being parsed have.
  size_t running_values_ = 0;
};

}  // namespace

Schema Schema::parse(const std::string& text, const std::string& file, Constants constants) {
  return Schema(std::make_shared<Model>(
      SchemaParser().parse(parse_with_hints(text, file), std::move(constants))));
}

Schema Schema::load(const std::filesystem::path& path) {
  return parse(read_typed_file(path), display_path(path));
}

}  // namespace judge::gen
