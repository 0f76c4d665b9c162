// The structure of a schema: lines, repeats, one_of and running values.

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "generators/schema/parse/caps.hpp"
#include "generators/schema/parse/conditions.hpp"
#include "generators/schema/parse/field_parser.hpp"
#include "generators/schema/parse/symbols.hpp"
#include "generators/schema/parse/token_ends.hpp"
#include "generators/schema/parse/yaml_hints.hpp"
#include "generators/schema/schema.hpp"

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
    // The vector must never move, because nodes are filled in through references while more are
    // added.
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

  Scope before(const Node& node) { return Scope::before(model_, node); }
  Scope after(const Node& node) { return Scope::after(model_, node); }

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

  void add_running_values(Node& repeat, const Yaml& values) {
    if (!values.is_map()) {
      values.fail("expected names with their first values", "Write 'running: {size: 0}'.");
    }
    for (const auto& [key, value] : values.entries()) {
      if (key.text() == repeat.index_name) key.fail("the index has this name", "Rename one.");
      const Node& running = add(Kind::running, repeat.parent, key, new_name(key, after(repeat)));
      repeat.starts.push_back({running.id, parse_whole_number(value, before(repeat))});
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
      node.updates.push_back({running->id, parse_whole_number(value, after(node))});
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

  void name_indices(Node& field, const Yaml& names) {
    if (field.kind != Kind::grid) {
      field.index_name = names ? new_name(names, after(field)) : "i";
      return;
    }
    if (names && (!names.is_list() || names.items().size() != 2 ||
                  names.items()[0].text() == names.items()[1].text())) {
      names.fail("a grid needs one name for the row and another for the column",
                 "Write 'index: [y, x]'.");
    }
    field.index_name = names ? new_name(names.items()[0], after(field)) : "i";
    field.column_name = names ? new_name(names.items()[1], after(field)) : "j";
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
    name_indices(field, (*options)["index"]);
    if (options->has("each")) add_element_conditions(model_, field, (*options)["each"]);
    if (options->has("until")) add_terminator(model_, field, (*options)["until"]);
    if (options->has("max_sum")) add_field_cap(model_, field, *options);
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
    if (options.has("each")) {
      options["each"].fail("'each' does not apply to a repeat",
                           "Put 'require' on its line. To compare a round with the one before, "
                           "keep a value with 'running' and 'set'.");
    }
    options.allow({"repeat", body, "until", "index", "running", "distinct", "max_sum", "require"},
                  "a repeat");
    Node& repeat = add(Kind::repeat, block.id, source, name);
    repeat.length = parse_bounds(options["repeat"], before(repeat));
    const bool names_fields = options["distinct"].is_list();
    repeat.is_distinct = names_fields || options.flag("distinct");
    if (options.has("index")) repeat.index_name = new_name(options["index"], before(repeat));
    if (options.has("running")) add_running_values(repeat, options["running"]);
    running_values_ += repeat.starts.size();
    if (body == "lines") {
      parse_block(repeat.id, options.required("lines"));
    } else {
      parse_one_of(add(Kind::block, repeat.id, source).id, options["one_of"], name);
    }
    running_values_ -= repeat.starts.size();
    if (names_fields) add_distinct_fields(repeat, options["distinct"]);
    if (options.has("until")) add_terminator(model_, repeat, options["until"]);
    if (options.has("max_sum")) add_repeat_caps(model_, repeat, options["max_sum"]);
    if (options.has("require")) add_conditions(repeat, options["require"]);
  }

  void add_distinct_fields(Node& repeat, const Yaml& names) {
    const std::string remedy =
        "List single values or strings that every round has, as in 'distinct: [x, y]'.";
    if (names.items().empty()) names.fail("the list is empty", remedy);
    const Scope round = after(model_.nodes[repeat.children.front()]);
    for (const Yaml& name : names.items()) {
      Node* field = round.find(name.text());
      if (field == nullptr || field->id < repeat.id ||
          (field->kind != Kind::scalar && field->kind != Kind::string)) {
        name.fail(
            fmt::format("the rounds cannot be compared by '{}'", printable_line(name.text(), 60)),
            remedy);
      }
      if (field->kind == Kind::string) field->is_indexed = true;
      repeat.distinct_fields.push_back(field->id);
    }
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

  void add_conditions(Node& node, const Yaml& conditions) {
    for (const Yaml& each : one_or_more(conditions)) {
      if (add_cap_from_condition(model_, node, each)) continue;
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

}  // namespace judge::gen
