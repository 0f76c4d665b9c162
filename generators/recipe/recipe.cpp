#include "generators/recipe/recipe.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "generators/draw/edges.hpp"
#include "generators/draw/worst_case/worst_case.hpp"
#include "generators/recipe/missing_schema.hpp"
#include "generators/recipe/text.hpp"
#include "generators/schema/parse/expression_parser.hpp"
#include "generators/schema/parse/options.hpp"
#include "generators/schema/parse/yaml_hints.hpp"

namespace judge::gen {
namespace {

constexpr Int most_cases_in_entry = 10'000;
constexpr size_t most_recipe_entries = 10'000;
constexpr size_t most_recipe_groups = 1000;

Options recipe_options(const Yaml& map) {
  for (const char* key : {"title", "hint"}) {
    if (!map.is_map() || !map[key]) continue;
    map[key].fail(fmt::format("a recipe holds no {}", key),
                  "Put it under the group's name in hints.yaml, beside problem.yaml.");
  }
  return {map,
          {"seed",
           "cases tests",
           "groups subtasks",
           "samples sample",
           "name",
           "bounds constraints limits narrow",
           "max_score points score",
           "score_aggregation aggregation",
           "require_pass requires",
           "full_feedback",
           "output_validator_args",
           "input_validator_args",
           "edges edge edge_cases",
           "random",
           "input literal",
           "generator program command run",
           "args",
           "count",
           "size",
           "shape"}};
}

/// A text that is the same for equal YAML values, however they were laid out.
std::string canonical_text(const Yaml& value) {
  if (value.is_scalar()) return replace_all(value.text(), " ", "");
  std::vector<std::string> parts;
  if (value.is_list()) {
    for (const Yaml& item : value.items()) parts.push_back(canonical_text(item));
  } else {
    for (const auto& [key, each] : value.entries()) {
      parts.push_back(key.text() + ":" + canonical_text(each));
    }
    std::ranges::sort(parts);
  }
  return "{" + join(parts, ",") + "}";
}

std::string short_hash(std::string_view text) { return sha256(text).hex().substr(0, 8); }

std::string file_name_in(const Yaml& value) {
  const std::string& name = value.text();
  if (name.size() > 100 || !is_name("_" + replace_all(name, "-", "_")) || name.empty() ||
      name.front() == '-' || name == "test_group" || name == "testdata") {
    value.fail(fmt::format("'{}' cannot be a name", printable_line(name, 60)),
               "Use up to 100 letters, digits, _ and -.");
  }
  return name;
}

Range constant_range(const Yaml& value, const Constants& constants) {
  Model none{.nodes{Node{}}, .constants = constants};
  const Bounds bounds = parse_bounds(value, {none});
  return {bounds.low.constant().value_or(0), bounds.high.constant().value_or(0)};
}

size_t parse_case_count(const Yaml& value) {
  const std::int64_t count = value.integer();
  if (count < 1 || count > most_cases_in_entry) {
    value.fail("the number of cases must be from 1 to " + grouped_text(most_cases_in_entry),
               "This is how many tests to make; 'size' says how large each is.");
  }
  return static_cast<size_t>(count);
}

class EntryParser {
 public:
  EntryParser(const Yaml& item, const std::optional<Schema>& schema)
      : options_(recipe_options(flattened(item))),
        entry_{.where = item.where(), .schema = schema} {}

  RecipeEntry parse() {
    if (options_.has("bounds")) entry_.schema = schema().narrowed(options_["bounds"]);
    if (options_.has("edges")) {
      parse_edges();
    } else if (options_.has("random")) {
      parse_random();
    } else if (options_.has("generator")) {
      parse_program();
    } else {
      parse_literal();
    }
    if (options_.has("bounds") && entry_.kind <= RecipeEntry::Kind::random) {
      entry_.name += "-" + short_hash(canonical_text(options_["bounds"]));
    }
    if (options_.has("name")) entry_.name = file_name_in(options_["name"]);
    return std::move(entry_);
  }

 private:
  /// Rewrites the short forms `- edges` and `- random: {count: 5, size: max}` as the usual flat
  /// map.
  static Yaml flattened(const Yaml& item) {
    if (item.is_scalar() && item.text() == "edges") return with_entries(item, {{"edges", item}});
    if (!item.is_map()) {
      item.fail("expected a case",
                "Write 'edges: all', 'random: 10', 'input: \"5\"' or "
                "'generator: gen.py {seed}'.");
    }
    const Yaml inner = item["random"];
    if (!inner.is_map()) return item;
    std::vector<std::pair<std::string, Yaml>> entries;
    for (const auto& [key, value] : inner.entries()) {
      entries.emplace_back(key.text() == "count" ? "random" : key.text(), value);
    }
    inner.required("count");
    for (const auto& [key, value] : item.entries()) {
      if (key.text() != "random") entries.emplace_back(key.text(), value);
    }
    return with_entries(item, entries);
  }

  const Schema& schema() const {
    if (!entry_.schema) throw MissingSchema(options_.map().where(), "this needs a schema");
    return *entry_.schema;
  }

  void parse_size() {
    if (!options_.has("size")) return;
    const Yaml value = options_["size"];
    const std::string word = value.is_scalar() ? to_lower(value.text()) : "";
    Size& size = entry_.style.size;
    if (word == "min" || word == "max" || word == "any") {
      size.rule = word == "min"   ? Size::Rule::min
                  : word == "max" ? Size::Rule::max
                                  : Size::Rule::any;
      entry_.name += "-" + word;
      return;
    }
    if (value.is_map() || (is_name(word) && !schema().model().constants.contains(value.text()))) {
      value.fail("expected min, max, a number or a range for 'size'",
                 "To set single fields, write 'bounds: {n: 1000}'.");
    }
    size = {Size::Rule::within, constant_range(value, schema().model().constants)};
    if (size.range.empty() || size.range.low < 0) {
      value.fail("no size is in this range", "Write it like 100..1000.");
    }
    entry_.name += "-" + number_text(size.range.low);
    if (size.range.size() > 1) entry_.name += "to" + number_text(size.range.high);
  }

  /// A worst case that cannot work would give a harmless test that the author relies on.
  void require_fitting_field(const std::string& field, Shape shape, const Yaml& place) const {
    const Model& model = schema().model();
    std::vector<std::string> fields;
    std::vector<std::string> reasons;
    for (const Node& node : model.nodes) {
      if (!node.is_field()) continue;
      fields.push_back(node.name);
      if (!field.empty() && field != node.name) continue;
      const Complaint complaint = misfit(shape, node, model);
      if (!complaint) return;
      const bool is_candidate =
          suits_edges(shape) ? node.has_edges() : node.kind != Kind::scalar || node.repeat;
      if (is_candidate || !field.empty()) reasons.push_back(node.name + " " + *complaint);
    }
    if (!field.empty() && reasons.empty()) {
      place.fail(fmt::format("the schema has no field '{}'", printable_line(field, 60)),
                 suggest(field, fields));
    }
    if (reasons.empty()) {
      reasons.emplace_back(suits_edges(shape) ? "the schema has no graph"
                                              : "the schema has no array, string or repeat");
    }
    place.fail(fmt::format("the shape {} would have no effect: {}", name_of(shape),
                           shorten(join(reasons, "; "), 300)),
               "Take another shape, or make this test with a generator program.");
  }

  void add_shapes(const std::string& field, const Yaml& names) {
    for (const std::string& name : names.texts()) {
      const std::optional<Shape> shape = shape_named(to_lower(name));
      if (!shape) {
        names.fail(fmt::format("unknown shape '{}'", printable_line(name, 60)),
                   contains(to_lower(name), "hash")
                       ? "Each kind of table has a shape of its own: write anti-unordered-map for "
                         "C++, or anti-python-dict. Against the hash of a string, write thue-morse."
                       : suggest(name, shape_names()));
      }
      if (is_worst_case(*shape)) require_fitting_field(field, *shape, names);
      const auto takes_shape = [&](const Node& node) {
        const bool has_values = node.has_values() || node.kind == Kind::one_of;
        return (field.empty() || field == node.name) &&
               ((has_values && suits_values(*shape)) || (node.has_edges() && suits_edges(*shape)));
      };
      if (std::ranges::none_of(schema().model().nodes, takes_shape)) {
        names.fail(field.empty() ? fmt::format("no field can have the shape {}", name)
                                 : fmt::format("no field called '{}' can have the shape {}",
                                               printable_line(field, 60), name),
                   "Path, star and the like are for trees and graphs, the others for values.");
      }
      entry_.style.shapes.push_back({field, *shape});
      entry_.name += "-" + (field.empty() ? "" : field + "-") + name_of(*shape);
    }
  }

  void parse_random() {
    options_.allow({"random", "size", "shape", "bounds", "name"}, "random cases");
    schema();
    entry_.kind = RecipeEntry::Kind::random;
    entry_.name = "random";
    entry_.count = parse_case_count(options_["random"]);
    parse_size();
    const Yaml shapes = options_["shape"];
    if (shapes.is_map()) {
      for (const auto& [field, names] : shapes.entries()) add_shapes(field.text(), names);
    } else {
      add_shapes("", shapes);
    }
    if (has_worst_case(entry_.style) && !options_.has("size"))
      entry_.style.size.rule = Size::Rule::max;
  }

  void parse_edges() {
    options_.allow({"edges", "size", "bounds", "name"}, "edge cases");
    entry_.kind = RecipeEntry::Kind::edges;
    entry_.name = "edge";
    entry_.style.size.rule = Size::Rule::max;
    parse_size();
    std::vector<std::string> known{"all", "bounds", "powers", "shapes"};
    std::vector<std::string> names;
    for (const EdgeCase& edge : edge_cases(schema())) {
      if (!edge.field.empty() && !contains(known, edge.field)) known.push_back(edge.field);
      (edge.pin ? names : known).push_back(edge.name);
    }
    const Yaml wanted = options_["edges"];
    for (const std::string& word : wanted.texts()) {
      if (word == "all" || (!contains(known, word) && (word == "true" || word == "edges"))) {
        entry_.edges.clear();
        return;
      }
      if (!contains(known, word) && !contains(names, word)) {
        wanted.fail(fmt::format("no edge case is called '{}'", printable_line(word, 60)),
                    suggest(word, known));
      }
      entry_.edges.push_back(word);
    }
    if (entry_.edges.empty()) wanted.fail("no edge case is named", "Write 'edges: all'.");
  }

  void parse_literal() {
    if (!options_.has("input")) {
      options_.allow({"edges", "random", "input", "generator", "name", "bounds"}, "a case");
      options_.map().fail("this case has no kind",
                          "Add 'edges', 'random', 'input' or 'generator'.");
    }
    options_.allow({"input", "name"}, "a literal case");
    entry_.input = options_["input"].text();
    if (!entry_.input.empty() && !entry_.input.ends_with('\n')) entry_.input += '\n';
    entry_.name = "input-" + short_hash(entry_.input);
  }

  void parse_program() {
    options_.allow({"generator", "args", "count", "bounds", "name"}, "a generator program");
    entry_.kind = RecipeEntry::Kind::program;
    for (const Yaml& part : {options_["generator"], options_["args"]}) {
      for (const std::string& word : words_of(part)) entry_.command.push_back(word);
    }
    const fs::path program = entry_.command.empty() ? "" : entry_.command.front();
    if (program.empty() || program.is_absolute() || contains(program, fs::path(".."))) {
      options_["generator"].fail("the generator must be in generators/",
                                 "Give its name there, as in 'generator: gen.py 100 {seed}'.");
    }
    const std::string line = join(entry_.command, "\n");
    const std::string rest = replace_all(replace_all(line, "{seed}", ""), "{index}", "");
    if (rest.find('{') < rest.rfind('}') && contains(rest, '}')) {
      options_["generator"].fail("unknown name in braces", "Only {seed} and {index} are replaced.");
    }
    if (options_.has("count")) entry_.count = parse_case_count(options_["count"]);
    if (entry_.count > 1 && rest == line) {
      options_["count"].fail("these cases would all be the same",
                             "Put {seed} among the generator's arguments.");
    }
    for (const char c : program.stem().string().substr(0, 40)) {
      entry_.name += is_name_character(c) ? c : '_';
    }
    entry_.name += (entry_.name.empty() ? "" : "-") + short_hash(line);
  }

  /// YAML reads an unquoted {seed} in a list as a map.
  static std::vector<std::string> words_of(const Yaml& value) {
    if (value.is_scalar()) return split_words(value.text());
    std::vector<std::string> words;
    for (const Yaml& item : value.is_map() ? std::vector{value} : value.items()) {
      const bool is_placeholder = item.is_map() && item.entries().size() == 1;
      words.push_back(is_placeholder ? "{" + item.entries().front().key.text() + "}" : item.text());
    }
    return words;
  }

  Options options_;
  RecipeEntry entry_;
};

/// Adds the entries to the recipe's last group.
void parse_entries(Recipe& recipe, const Yaml& items) {
  size_t entries = items.items().size();
  for (const RecipeGroup& each : recipe.groups) entries += each.entries.size();
  if (entries > most_recipe_entries) {
    items.fail("the recipe has more than " + count_of(most_recipe_entries, "entry", "entries"),
               "One entry can make many tests, as 'random: 100' does.");
  }
  RecipeGroup& group = recipe.groups.back();
  if (items) group.list = items;
  for (const Yaml& item : items.items()) {
    RecipeEntry entry = EntryParser(item, group.schema).parse();
    for (const RecipeEntry& earlier : group.entries) {
      if (earlier.name != entry.name || entry.kind == RecipeEntry::Kind::edges) continue;
      item.fail(
          fmt::format("the entry on line {} is called {} too", earlier.where.line, entry.name),
          "Join the two, or give this one a 'name'.");
    }
    group.entries.push_back(std::move(entry));
  }
}

std::string yaml_list(std::vector<std::string> texts) {
  for (std::string& text : texts) text = yaml_quoted(text);
  return "[" + join(texts, ", ") + "]";
}

/// The text of the group's test_group.yaml, in the ICPC 2025-09 format. Locks hold its hash, so no
/// byte of it may change.
std::string group_settings(const Options& options, const std::vector<RecipeGroup>& earlier) {
  std::string text = "# Written by judge gen from generators/tests.yaml.\n";
  if (options.has("max_score")) {
    const Yaml score = options["max_score"];
    if (score.integer() < 0) score.fail("a score cannot be negative", "Write 0 or more.");
    text += fmt::format("max_score: {}\n", score.integer());
  }
  if (options.has("score_aggregation")) {
    const Yaml rule = options["score_aggregation"];
    const std::vector<std::string> rules{"pass-fail", "sum", "min"};
    if (!contains(rules, rule.text())) rule.fail("unknown rule", suggest(rule.text(), rules));
    text += fmt::format("score_aggregation: {}\n", rule.text());
  }
  if (options.has("require_pass")) {
    std::vector<std::string> folders = options["require_pass"].texts();
    for (std::string& folder : folders) {
      if (folder == "sample") continue;
      if (!folder.starts_with("secret/")) folder.insert(0, "secret/");
      if (std::ranges::count(earlier, folder, &RecipeGroup::folder) == 0) {
        options["require_pass"].fail(
            fmt::format("no group above is called '{}'", printable_line(folder.substr(7))),
            "Name an earlier group, or sample.");
      }
    }
    text += fmt::format("require_pass: {}\n", yaml_list(folders));
  }
  if (options.has("full_feedback")) {
    text += fmt::format("full_feedback: {}\n", options.flag("full_feedback"));
  }
  for (const char* key : {"args", "input_validator_args", "output_validator_args"}) {
    const Yaml args = options[key];
    if (!args) continue;
    text += fmt::format("{}: {}\n", key,
                        yaml_list(args.is_scalar() ? split_words(args.text()) : args.texts()));
  }
  return text;
}

void parse_group(Recipe& recipe, const Yaml& name, const Yaml& body,
                 const std::optional<Schema>& schema) {
  RecipeGroup group{"secret/" + file_name_in(name), name.where(), schema};
  for (const RecipeGroup& earlier : recipe.groups) {
    if (earlier.folder == group.folder) name.fail("two groups have this name", "Rename one.");
  }
  const Options options =
      recipe_options(body.is_list() ? with_entries(body, {{"cases", body}}) : body);
  options.allow({"name", "bounds", "cases", "max_score", "score_aggregation", "require_pass",
                 "full_feedback", "args", "input_validator_args", "output_validator_args"},
                "a group");
  if (options.has("bounds")) {
    if (!schema) throw MissingSchema(options["bounds"].where(), "bounds need a schema");
    group.schema = schema->narrowed(options["bounds"]);
  }
  group.settings = group_settings(options, recipe.groups);
  recipe.groups.push_back(std::move(group));
  parse_entries(recipe, options["cases"]);
}

}  // namespace

Recipe Recipe::parse(const std::string& text, const std::string& file,
                     const std::optional<Schema>& schema) {
  const Yaml root = parse_with_hints(text, file);
  if (root.is_list()) root.fail("the list has no heading", "Start the file with 'cases:'.");
  const Options options = recipe_options(root);
  options.allow({"seed", "samples", "cases", "groups"}, "a recipe");
  if (options.has("cases") && options.has("groups")) {
    options["cases"].fail("a problem's secret tests are all in groups, or none is",
                          "Move these cases into a group.");
  }
  if (!options.has("cases") && !options.has("groups") && !options.has("samples")) {
    root.fail("the recipe has no cases", "Write 'cases:' and below it '- edges: all'.");
  }

  Recipe recipe;
  if (options.has("seed")) recipe.seed = static_cast<std::uint64_t>(options["seed"].integer());
  for (const auto& [key, folder] : {std::pair("samples", "sample"), std::pair("cases", "secret")}) {
    if (!options.has(key)) continue;
    recipe.groups.push_back({folder, options[key].where(), schema});
    parse_entries(recipe, options[key]);
  }
  const Yaml groups = options["groups"];
  if ((groups.is_list() ? groups.items().size() : groups.entries().size()) > most_recipe_groups) {
    groups.fail("the recipe has more than " + count_of(most_recipe_groups, "group"), "Join some.");
  }
  if (groups.is_list()) {
    for (const Yaml& body : groups.items())
      parse_group(recipe, body.required("name"), body, schema);
  } else {
    for (const auto& [name, body] : groups.entries()) parse_group(recipe, name, body, schema);
  }
  return recipe;
}

Recipe Recipe::load(const std::filesystem::path& path, const std::optional<Schema>& schema) {
  return parse(read_typed_file(path), display_path(path), schema);
}

}  // namespace judge::gen
