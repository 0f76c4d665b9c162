#include "generators/schema/parse/field_parser.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "generators/schema/parse/quotas.hpp"
#include "generators/schema/parse/symbols.hpp"
#include "generators/schema/parse/yaml_hints.hpp"
#include "generators/schema/pattern.hpp"

namespace judge::gen {
namespace {

constexpr int default_decimals = 6;
constexpr int most_decimals = 18;
constexpr int most_padded_digits = 31;

class FieldParser {
 public:
  FieldParser(Node& field, const Yaml& description, const Scope& scope)
      : field_(field), options_(field_options(description)), scope_(scope) {}

  void parse() {
    if (options_.has("tree")) return parse_tree();
    if (options_.has("graph")) return parse_graph();
    if (options_.has("permutation")) return parse_permutation();
    if (options_.has("grid") || options_.has("rows")) return parse_grid();
    if (describes_string(options_)) return parse_string();
    parse_values();
  }

 private:
  void allow(std::vector<std::string> keys, std::string_view what) const {
    keys.emplace_back("require");
    options_.allow(keys, what);
  }

  Expression size(const Yaml& value) const {
    if (contains(value.text(), "..")) {
      value.fail("expected one size, but found a range",
                 "Give the size a field of its own, such as n: {int: 1..100}, and name it here.");
    }
    return parse_expression(value.text(), value, scope_);
  }

  Int first_label() const {
    if (!options_.has("from")) return 1;
    const std::int64_t first = options_["from"].integer();
    if (first != 0 && first != 1)
      options_["from"].fail("'from' must be 0 or 1", "Write 'from: 0'.");
    return first;
  }

  void parse_numbers(const Options& options) {
    if (options.has("int") && options.has("real")) {
      options["real"].fail("a field is an int or a real, not both", "Remove one of the two.");
    }
    if (options.has("real")) {
      if (options.has("digits") && options.has("decimals")) {
        options["digits"].fail("for a real, 'digits' is another name for 'decimals'",
                               "Remove one of the two.");
      }
      const Yaml stated = options[options.has("digits") ? "digits" : "decimals"];
      const std::int64_t decimals = stated ? stated.integer() : default_decimals;
      if (decimals < 1 || decimals > most_decimals) {
        stated.fail(fmt::format("'decimals' must be from 1 to {}", most_decimals),
                    "For none, use an int.");
      }
      field_.decimals = static_cast<int>(decimals);
    } else if (options.has("decimals")) {
      options["decimals"].fail("'decimals' applies only to a real", "Write 'real' for 'int'.");
    } else if (options.has("digits")) {
      const std::int64_t digits = options["digits"].integer();
      if (digits < 1 || digits > most_padded_digits) {
        options["digits"].fail(fmt::format("'digits' must be from 1 to {}", most_padded_digits),
                               "Describe a longer number as a string of digits.");
      }
      field_.digits = static_cast<size_t>(digits);
    }
    field_.values = parse_bounds(
        options.has("real") ? with_decimal_points(options["real"]) : options.required("int"),
        scope_, field_.decimals);
  }

  /// Bounds, or {int: ...} or {real: ...}.
  void parse_nested_numbers(const Yaml& value) {
    if (!value.is_map()) {
      field_.values = parse_bounds(value, scope_);
      return;
    }
    const Options nested = field_options(value);
    nested.allow({"int", "real", "decimals", "digits"}, "these numbers");
    parse_numbers(nested);
  }

  void use_characters() {
    field_.notation = Notation::character;
    field_.separator.clear();
  }

  void parse_characters(const Yaml& value) {
    use_characters();
    std::vector<std::string> symbols = parse_alphabet(value);
    if (options_.has("once")) {
      const std::vector<std::string> once = parse_alphabet(options_["once"]);
      std::erase_if(symbols, [&](const std::string& symbol) { return contains(once, symbol); });
      if (symbols.empty()) value.fail("every character is under 'once'", "Use 'distinct: true'.");
      append(symbols, once);
      field_.once = once.size();
    }
    set_symbols(field_, std::move(symbols));
  }

  void parse_arrangement() {
    if (options_.has("sorted")) field_.order = parse_order(options_["sorted"]);
    field_.is_distinct = options_.flag("distinct");
    if (options_.has("occurs")) parse_quotas(field_, options_["occurs"], scope_);
    if (options_.has("different")) parse_variety(field_, options_["different"], scope_);
  }

  void parse_values() {
    const bool is_array = options_.has("count") || options_.has("length");
    const bool is_word = options_.has("word") || options_.has("one_of");
    if (!is_word && !options_.has("int") && !options_.has("real") && !options_.has("char")) {
      const std::vector<std::string> kinds{"int",     "real",     "string",      "char", "word",
                                           "pattern", "brackets", "permutation", "grid", "tree",
                                           "graph",   "repeat",   "one_of"};
      const auto& entries = options_.map().entries();
      if (options_.has("lines")) {
        options_.map().fail(fmt::format("'{}' has lines, but no number of rounds", field_.name),
                            "Add its bounds, as in 'repeat: 0..100'.");
      }
      if (field_.name == "set") {
        options_.map().fail(
            "'set' has no kind, and no repeat around it has running values",
            "To change a value from round to round, add 'running: {size: 0}' to the repeat.");
      }
      options_.map().fail(fmt::format("'{}' has no kind", field_.name),
                          suggest(entries.empty() ? "" : entries.front().key.text(), kinds));
    }
    std::vector<std::string> keys{"int", "real", "decimals", "digits", "max_sum"};
    if (is_word) keys = {options_.has("word") ? "word" : "one_of"};
    if (options_.has("char")) keys = {"char"};
    const std::string kind = keys.front();
    keys.emplace_back(options_.has("length") && !options_.has("count") ? "length" : "count");
    const std::string count = keys.back();
    keys.emplace_back("after");
    if (is_array) {
      keys.insert(keys.end(), {"sorted", "distinct", "occurs", "different", "each", "index",
                               "separator", "until"});
    }
    for (const char* key : {"until", "each", "separator"}) {
      if (is_array || !options_.has(key)) continue;
      options_[key].fail(fmt::format("'{}' does not apply to a single value", key),
                         "To make it a list, add its bounds, as in 'count: 0..100'.");
    }
    allow(keys, is_array ? "an array" : "a single value");

    field_.kind = is_array ? Kind::array : Kind::scalar;
    if (kind == "int") {
      parse_numbers(options_);
    } else {
      field_.notation = Notation::word;
      set_symbols(field_, is_word ? parse_words(options_[kind]) : parse_alphabet(options_[kind]));
      if (contains(field_.symbols, " ")) {
        options_[kind].fail("a char cannot be a space", "Use a string that ends its line.");
      }
    }
    if (is_array) field_.length = parse_bounds(options_[count], scope_);
    parse_arrangement();
  }

  void parse_pattern() {
    const Yaml text = options_["pattern"];
    if (text.is_list()) text.fail("YAML takes this for a list", "Put the pattern in quotes.");
    const Pattern& pattern =
        *(field_.pattern = std::make_shared<Pattern>(text.text(), text.where()));
    use_characters();
    set_symbols(field_, transformed(pattern.alphabet(), [](char c) { return std::string(1, c); }));
    if (options_.has("length")) return;
    field_.has_free_length = true;
    if (!pattern.longest()) {
      text.fail("the pattern has matches of any length",
                "Write {1,20} in place of + or *, or add 'length: 1..20'.");
    }
    const auto written = [](Int length) {
      return Expression(length).written_as(number_text(length));
    };
    field_.length = {written(pattern.shortest()), written(*pattern.longest()),
                     pattern.shortest() == *pattern.longest()};
  }

  void parse_string() {
    const std::string kind = options_.has("string")    ? "string"
                             : options_.has("pattern") ? "pattern"
                                                       : "brackets";
    std::vector<std::string> keys{kind, "length", "count", "max_sum", "each", "index", "after"};
    if (kind == "string") keys.insert(keys.end(), {"once", "sorted"});
    if (kind == "string" && !options_.has("count"))
      keys.insert(keys.end(), {"occurs", "different"});
    if (kind == "string" || options_.has("count")) keys.emplace_back("distinct");
    if (options_.has("count")) keys.emplace_back("separator");
    const std::string one = kind == "brackets" ? "a string of brackets" : "a " + kind;
    allow(keys, options_.has("count") ? "several strings" : one);
    field_.kind = Kind::string;
    if (kind == "string") parse_characters(options_[kind]);
    if (kind == "pattern") parse_pattern();
    if (kind == "brackets") {
      use_characters();
      set_symbols(field_, parse_brackets(options_[kind]));
      field_.is_balanced = true;
    }
    if (kind != "pattern" || options_.has("length")) {
      field_.length = parse_bounds(options_.required("length"), scope_);
    }
    if (!options_.has("count")) {
      parse_arrangement();
    } else if (options_.has("sorted")) {
      options_["sorted"].fail("'sorted' does not apply to several strings", "Remove it.");
    }
  }

  void parse_permutation() {
    allow({"permutation", "from", "each", "index", "after", "separator"}, "a permutation");
    const Expression count = size(options_["permutation"]);
    const Int first = first_label();
    field_.kind = Kind::array;
    field_.length = Bounds::exactly(count);
    field_.values = {Expression(first).written_as(number_text(first)),
                     first == 1 ? count : (count - 1).written_as(count.text() + "-1"), false};
    field_.is_distinct = field_.is_permutation = true;
  }

  void parse_grid() {
    allow(
        {"grid", "rows", "columns", "string", "int", "real", "decimals", "digits", "once", "occurs",
         "different", "distinct", "symmetric", "diagonal", "border", "each", "index", "separator"},
        "a grid");
    field_.kind = Kind::grid;
    const Yaml grid = options_["grid"];
    const bool names_cells = options_.has("string") || options_.has("int") || options_.has("real");
    if (names_cells && grid) {
      if (!grid.is_list() || grid.items().size() != 2 || options_.has("rows") ||
          options_.has("columns")) {
        grid.fail("the cells are described twice", "Write {grid: \".#\", rows: n, columns: m}.");
      }
      field_.length = Bounds::exactly(size(grid.items()[0]));
      field_.width = size(grid.items()[1]);
    } else {
      field_.length = Bounds::exactly(size(options_.required("rows")));
      field_.width = size(options_.required("columns"));
    }
    if (options_.has("string")) {
      parse_characters(options_["string"]);
    } else if (names_cells) {
      parse_numbers(options_);
    } else if (options_.required("grid").is_map() ||
               (grid.is_scalar() && contains(grid.text(), ".."))) {
      parse_nested_numbers(grid);
    } else {
      parse_characters(grid);
    }
    if (options_.has("once") && field_.once == 0) {
      options_["once"].fail("'once' applies only to characters", "Remove it.");
    }
    parse_arrangement();
    field_.is_symmetric = options_.flag("symmetric");
    if (options_.has("diagonal")) parse_diagonal(options_["diagonal"]);
    if (options_.has("border")) parse_border(options_["border"]);
  }

  void parse_border(const Yaml& value) {
    const auto place = std::ranges::find(field_.symbols, value.text()) - field_.symbols.begin();
    if (static_cast<size_t>(place) + field_.once >= field_.symbols.size()) {
      value.fail(fmt::format("the border cannot be '{}'", printable_line(value.text(), 60)),
                 "In a grid of characters, give one of them that is not under 'once'.");
    }
    field_.border = place;
  }

  void parse_diagonal(const Yaml& value) {
    if (field_.notation == Notation::number) {
      field_.diagonal = parse_expression(value.text(), value, scope_, field_.decimals).constant();
    } else if (value.text().size() == 1) {
      set_diagonal(field_, parse_alphabet(value).front());
    }
    if (field_.diagonal) return;
    value.fail(fmt::format("the diagonal cannot be '{}'", printable_line(value.text(), 60)),
               "Give one number, or one character in a grid of characters.");
  }

  void parse_edges(const Yaml& vertices) {
    field_.length = Bounds::exactly(size(vertices));
    field_.graph.first_vertex = first_label();
    if (!options_.has("weight")) return;
    const Yaml weight = options_["weight"];
    if (weight.is_scalar() && weight.text() == "false") return;
    if (weight.is_scalar() && weight.text() == "true") {
      weight.fail("the weights need bounds", "Write 'weight: 1..10^9'.");
    }
    field_.graph.is_weighted = true;
    parse_nested_numbers(weight);
  }

  void parse_tree() {
    allow({"tree", "weight", "from", "format", "separator"}, "a tree");
    field_.kind = Kind::tree;
    field_.graph.is_connected = true;
    parse_edges(options_["tree"]);
    if (!options_.has("format")) return;
    const Yaml format = options_["format"];
    field_.graph.as_parents = format.text() == "parents" || format.text() == "parent";
    if (!field_.graph.as_parents && format.text() != "edges") {
      format.fail("unknown format", "Write 'edges' or 'parents'.");
    }
    if (field_.graph.as_parents && field_.graph.is_weighted) {
      format.fail("a list of parents has no weights", "Put them in an array on the next line.");
    }
  }

  void parse_graph() {
    const std::string edges = options_.has("count") && !options_.has("edges") ? "count" : "edges";
    allow({"graph", edges, "weight", "from", "simple", "connected", "directed", "acyclic", "loops",
           "parallel_edges", "separator"},
          "a graph");
    field_.kind = Kind::graph;
    const Yaml graph = options_["graph"];
    if (graph.is_list() && graph.items().size() == 2 && !options_.has(edges)) {
      parse_edges(graph.items()[0]);
      field_.width = size(graph.items()[1]);
    } else if (graph.is_map() && !options_.has(edges)) {
      const Options sizes(graph, {"vertices nodes n", "edges m"});
      sizes.allow({"vertices", "edges"}, "a graph's size");
      parse_edges(sizes.required("vertices"));
      field_.width = size(sizes.required("edges"));
    } else {
      parse_edges(graph);
      field_.width = size(options_.required(edges));
    }
    parse_graph_rules(field_.graph, options_);
  }

  Node& field_;
  Options options_;
  const Scope& scope_;
};

/// `n: 1..10`, `type: 2` and `op: ADD`.
void parse_short_field(Node& field, const Yaml& value, const Scope& scope) {
  field.kind = Kind::scalar;
  const std::string& text = value.text();
  if (text.empty()) {
    // An empty line is modelled as a string of length 0. A string needs an alphabet, so it gets one
    // that is never used.
    field.kind = Kind::string;
    field.notation = Notation::character;
    field.length = Bounds::exactly({0});
    return set_symbols(field, {"a"});
  }
  const bool is_number = is_digit(text[text.size() > 1 && text[0] == '-' ? 1 : 0]);
  if (contains(text, "..") || (is_number && !value.is_quoted())) {
    field.values = parse_bounds(value, scope);
    return;
  }
  const std::string start = text.substr(0, text.find_first_of("+-*/"));
  if (!value.is_quoted() &&
      (scope.find(trim(start)) != nullptr || text == "int" || text == "string" || text == "real")) {
    value.fail(
        fmt::format("'{}' could be a number or a word", printable_line(text)),
        "Write {int: low..high} for a number, or quote a word that the input holds as it is.");
  }
  field.notation = Notation::word;
  set_symbols(field, parse_words(value));
}

}  // namespace

Options field_options(const Yaml& map) {
  return {map,
          {"int integer",
           "real float double",
           "decimals precision places",
           "digits",
           "string str alphabet chars charset",
           "pattern regex regexp",
           "brackets",
           "char character",
           "word const constant literal",
           "one_of oneof enum",
           "length len",
           "count size",
           "sorted order",
           "distinct unique",
           "permutation perm",
           "from base first start",
           "grid matrix",
           "rows height",
           "columns cols width",
           "once",
           "symmetric",
           "diagonal",
           "border",
           "occurs",
           "different",
           "tree",
           "format",
           "graph",
           "edges",
           "weight weights weighted",
           "simple",
           "connected",
           "directed",
           "acyclic",
           "loops self_loops",
           "parallel_edges multi_edges",
           "repeat",
           "lines line",
           "index",
           "until",
           "running",
           "each",
           "after",
           "separator sep",
           "max_sum sum_max sum_cap sum_limit cap sum total max_total",
           "require requires"}};
}

bool describes_string(const Options& options) {
  return !options.has("grid") && !options.has("rows") &&
         (options.has("string") || options.has("pattern") || options.has("brackets"));
}

void parse_field(Node& field, const Yaml& description, const Scope& scope) {
  if (description.is_scalar()) return parse_short_field(field, description, scope);
  if (!description.is_map()) {
    description.fail(fmt::format("'{}' is not described", field.name),
                     "Give its kind and bounds, such as {int: 1..100}.");
  }
  FieldParser(field, description, scope).parse();
  check_field(field, description);
}

void check_field(const Node& field, const Yaml& description) {
  if (field.once > 0 && (field.is_distinct || field.order != Order::any)) {
    description.fail("'once' cannot go with 'sorted' or 'distinct'", "Remove one of them.");
  }
  if ((field.is_symmetric || field.diagonal) && (field.once > 0 || field.is_distinct)) {
    description.fail("'symmetric' and 'diagonal' cannot go with 'once' or 'distinct'",
                     "Remove one of them.");
  }
  const bool is_placed = field.is_distinct || field.is_symmetric || field.diagonal;
  if (field.border && is_placed) {
    description.fail("'border' cannot go with 'distinct', 'symmetric' or 'diagonal'",
                     "Remove one of them.");
  }
  if (!field.quotas.empty() && (is_placed || field.order != Order::any)) {
    description.fail(
        fmt::format("'{}' cannot go with 'sorted', 'distinct', 'symmetric' or 'diagonal'",
                    field.counts_different_values() ? "different" : "occurs"),
        "Remove one of them.");
  }
  if (field.graph.is_acyclic && !field.graph.is_directed) {
    description.fail("'acyclic' applies only to a directed graph",
                     "Add 'directed: true', or use a tree.");
  }
}

Order parse_order(const Yaml& value) {
  const std::string word = replace_all(replace_all(to_lower(value.text()), "-", ""), "_", "");
  if (word == "ascending" || word == "asc" || word == "nondecreasing") return Order::ascending;
  if (word == "descending" || word == "desc" || word == "nonincreasing") return Order::descending;
  if (word == "true" || word == "yes") return Order::ascending;
  if (word == "false" || word == "no") return Order::any;
  value.fail(fmt::format("unknown order '{}'", printable_line(value.text(), 60)),
             "Write true or descending. For a strict order, add 'distinct: true'.");
}

void parse_graph_rules(GraphRules& rules, const Options& options) {
  const bool is_simple = options.flag("simple");
  rules.is_directed = options.flag("directed", rules.is_directed);
  rules.is_connected = rules.is_connected || options.flag("connected");
  rules.is_acyclic = rules.is_acyclic || options.flag("acyclic");
  rules.has_loops = rules.has_loops && !rules.is_acyclic && options.flag("loops", !is_simple);
  rules.has_parallel_edges = rules.has_parallel_edges && options.flag("parallel_edges", !is_simple);
}

}  // namespace judge::gen
