// Writes a schema as calls to the reader in assets/, which follows generators/draw/walk.cpp.

#include "export/package/validator.hpp"

#include <fmt/core.h>

#include <limits>
#include <map>

#include "base/strings.hpp"
#include "export/assets.hpp"
#include "generators/schema/model.hpp"
#include "generators/schema/pattern.hpp"

namespace judge::exporting {
namespace {

using gen::Expression;
using gen::Kind;
using gen::Node;

std::string cpp_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    // Two question marks could start a trigraph.
    if (c == '"' || c == '\\' || (c == '?' && literal.back() == '?')) literal += '\\';
    const auto byte = static_cast<unsigned char>(c);
    literal += byte < ' ' || byte > '~' ? fmt::format("\\{:03o}", byte) : std::string(1, c);
  }
  return literal + '"';
}

std::string cpp_number(gen::Int value) {
  const std::string digits = gen::number_text(value);
  const bool fits = gen::magnitude(value) <= std::numeric_limits<std::int64_t>::max();
  return fits ? digits : fmt::format("big(\"{}\")", digits);
}

class ReaderWriter {
 public:
  explicit ReaderWriter(const gen::Model& model) : model_(model), names_(model.nodes.size()) {}

  std::string body() {
    for (const Node& node : model_.nodes) {
      if (node.is_field() || node.kind == Kind::repeat) declare(node);
    }
    size_t totals = model_.caps.size();
    for (const Node& node : model_.nodes) {
      if (node.kind == Kind::running) slots_[node.id] = totals++;
    }
    if (totals > 0) say("totals.resize({});", totals);
    text_ += '\n';
    write(model_.nodes.front());
    return text_;
  }

 private:
  template <typename... Values>
  void say(fmt::format_string<Values...> format, Values&&... values) {
    text_ +=
        std::string(2 * depth_, ' ') + fmt::format(format, std::forward<Values>(values)...) + '\n';
  }

  /// The closing underscore keeps a name apart from keywords, macros and the reader's own.
  void declare(const Node& node) {
    std::string name;
    for (const char c : node.name) {
      if (is_ascii_letter(c) || is_digit(c) || (c == '_' && !name.empty())) name += c;
    }
    if (name.empty() || is_digit(name.front())) name.insert(0, "field");
    while (contains(names_, name + "_")) name += std::to_string(node.id);
    names_[node.id] = name + "_";
    say("Field {}({});", names_[node.id], cpp_string(node.name));
    if (node.pattern) declare_pattern(*node.pattern, names_[node.id]);
  }

  void declare_pattern(const gen::Pattern& pattern, const std::string& field) {
    say("const Pattern {}pattern{{{}, {{", field, cpp_string(pattern.text()));
    for (gen::Pattern::State state = 0; state < pattern.states(); ++state) {
      std::map<gen::Pattern::State, std::string> characters;
      for (const char c : pattern.alphabet()) characters[pattern.after(state, c)] += c;
      characters.erase(gen::Pattern::dead);
      const std::vector<std::string> steps = transformed(characters, [](const auto& step) {
        return fmt::format("{{{}, {}}}", cpp_string(step.second), step.first);
      });
      say("    {{{}, {{{}}}}},", pattern.can_end(state, 0), join(steps, ", "));
    }
    say("}}}};");
  }

  std::string code(const Expression& expression, bool is_operand = false) const {
    using Op = Expression::Op;
    static const std::map<Op, std::string_view> signs{
        {Op::add, "+"},       {Op::subtract, "-"}, {Op::multiply, "*"}, {Op::divide, "/"},
        {Op::remainder, "%"}, {Op::less, "<"},     {Op::at_most, "<="}, {Op::equal, "=="},
        {Op::unequal, "!="},  {Op::both, "&&"},    {Op::either, "||"}};
    static const std::map<Op, std::string_view> calls{
        {Op::sum, "sum"},     {Op::least, "least"},   {Op::greatest, "greatest"},
        {Op::place, "place"}, {Op::column, "column"}, {Op::width, "width"},
        {Op::element, "at"},  {Op::min, "min"},       {Op::max, "max"},
        {Op::power, "power"}, {Op::gcd, "gcd"}};
    const Expression::Term& term = expression.term();
    if (term.op == Op::constant) return cpp_number(term.value);
    if (term.op == Op::variable) {
      const auto slot = slots_.find(term.field);
      return slot == slots_.end() ? names_[term.field]
                                  : fmt::format("Number(totals[{}])", slot->second);
    }
    if (term.op <= Op::element) {
      std::string indices = term.op == Op::element ? code(expression.left()) : "";
      if (term.right) indices += ", " + code(expression.right());
      return fmt::format("{}.{}({})", names_[term.field], calls.at(term.op), indices);
    }
    if (calls.contains(term.op)) {
      return fmt::format("{}({}, {})", calls.at(term.op), code(expression.left()),
                         code(expression.right()));
    }
    std::string left = code(expression.left(), true);
    if (expression.left().constant() && expression.right().constant())
      left = "Number(" + left + ")";
    const std::string both =
        fmt::format("{} {} {}", left, signs.at(term.op), code(expression.right(), true));
    return is_operand ? "(" + both + ")" : both;
  }

  std::string code(const gen::Bounds& bounds) const {
    return code(bounds.low) + ", " + code(bounds.high);
  }

  std::string with_values(const Node& field) const {
    const std::string& name = names_[field.id];
    if (!field.has_values()) return name;
    if (field.notation == gen::Notation::number) {
      return fmt::format(
          "{}.numbers({}{})", name, code(field.values),
          field.decimals > 0 ? fmt::format(", /*decimals=*/{}", field.decimals) : "");
    }
    if (field.notation == gen::Notation::character) {
      return fmt::format("{}.characters({}{})", name, cpp_string(join(field.symbols, "")),
                         field.once > 0 ? fmt::format(", /*once=*/{}", field.once) : "");
    }
    std::vector<std::string> words(field.symbols.size());
    std::ranges::transform(field.symbols, words.begin(), cpp_string);
    return fmt::format("{}.words({{{}}})", name, join(words, ", "));
  }

  /// The calls for what differs from plain values with spaces between.
  std::string layout_of(const Node& node) const {
    std::string first = cpp_string(node.after ? "" : " ");
    if (const Node& strings = model_.whole_of(node); &strings != &node) {
      first = cpp_string(strings.after ? "" : " ");
      if (strings.after || strings.separator != " ") {
        first = fmt::format("{}.value == 1 ? {} : {}", names_[strings.id], first,
                            cpp_string(strings.separator));
      }
    }
    std::string calls;
    if (first != cpp_string(" ") ||
        node.separator != (node.notation == gen::Notation::character ? "" : " ")) {
      calls += fmt::format(".parted({}, {})", first, cpp_string(node.separator));
    }
    if (!node.stops.empty() || node.token_width > 0) {
      calls += fmt::format(".ending({}, {})", cpp_string(node.stops), node.token_width);
    }
    if (!node.list_ends.empty()) calls += fmt::format(".closed_by({})", cpp_string(node.list_ends));
    if (node.digits > 0) calls += fmt::format(".padded({})", node.digits);
    if (node.diagonal && !node.symbols.empty())
      calls += fmt::format(".numbers({})", code(node.values));
    if (node.diagonal) calls += fmt::format(".diagonal({})", cpp_number(*node.diagonal));
    if (node.border) calls += fmt::format(".border({})", cpp_number(*node.border));
    if (node.until) calls += fmt::format(".until({})", cpp_string(*node.until));
    return calls;
  }

  static std::string rules_of(const Node& node) {
    const gen::GraphRules& graph = node.graph;
    const bool is_graph = node.kind == Kind::graph;
    const std::pair<bool, const char*> all[] = {
        {node.is_distinct && node.distinct_fields.empty(), "distinct"},
        {node.order == gen::Order::ascending, "ascending"},
        {node.order == gen::Order::descending, "descending"},
        {(node.ends_line || node.is_enclosed) &&
             (node.kind == Kind::array || node.kind == Kind::string),
         "ends_line"},
        {node.kind == Kind::repeat && !node.length.is_fixed, "until_end"},
        {node.is_on_one_line, "on_one_line"},
        {node.has_spare_zeros, "spare_zeros"},
        {node.ends_by_length, "ends_by_length"},
        {node.is_balanced, "balanced"},
        {node.is_symmetric, "symmetric"},
        {graph.is_weighted, "weighted"},
        {is_graph && graph.is_directed, "directed"},
        {is_graph && graph.is_connected, "connected"},
        {is_graph && graph.is_acyclic, "acyclic"},
        {is_graph && !graph.has_loops, "no_loops"},
        {is_graph && !graph.has_parallel_edges, "no_parallel_edges"}};
    std::vector<std::string> rules;
    for (const auto& [holds, name] : all) {
      if (holds) rules.emplace_back(name);
    }
    return rules.empty() ? "0" : join(rules, " | ");
  }

  std::string reading_of(const Node& field) const {
    const std::string rules = rules_of(field) == "0" ? "" : ", " + rules_of(field);
    const std::string size = code(field.length.low);
    const std::string first = "/*first=*/" + cpp_number(field.graph.first_vertex);
    switch (field.kind) {
      case Kind::scalar:
        return "read()";
      case Kind::array:
        return fmt::format("read_array({}{})", code(field.length), rules);
      case Kind::string:
        return fmt::format("read_string({}{})", code(field.length), rules);
      case Kind::grid:
        return fmt::format("read_grid({}, {}{})", size, code(field.width), rules);
      case Kind::graph:
        return fmt::format("read_graph({}, {}, {}{})", size, code(field.width), first, rules);
      default:
        return field.graph.as_parents ? fmt::format("read_parents({}, {})", size, first)
                                      : fmt::format("read_tree({}, {}{})", size, first, rules);
    }
  }

  void write_conditions(const Node& node) {
    for (const gen::Condition& condition : node.conditions) {
      say("require({}, {});", code(condition.holds), cpp_string(condition.holds.text()));
    }
  }

  void write_element_condition(const Node& field, const gen::ElementCondition& rule) {
    const std::vector<std::string> tests = transformed(rule.neighbours, [&](const auto& each) {
      return fmt::format("exists({}, {})", code(each.index), code(each.last));
    });
    say("{}.require_each([&] {{ return {}; }},", names_[field.id], join(tests, " && "));
    say("    [&]() -> Number {{ return {}; }}, {});", code(rule.holds),
        cpp_string(rule.holds.text()));
  }

  void write_assignments(const std::vector<gen::Assignment>& assignments) {
    if (assignments.empty()) return;
    const std::vector<std::string> pairs = transformed(assignments, [&](const auto& each) {
      return fmt::format("std::pair<size_t, Number>({}, {})", slots_.at(each.running),
                         code(each.value));
    });
    say("assign({{{}}});", join(pairs, ", "));
  }

  void write_cap(size_t cap) {
    const gen::Cap& rule = model_.caps[cap];
    say("require_total({}, {}, {});", cap, cpp_string(rule.term.text()), code(rule.limit));
  }

  void write_field(const Node& field) {
    say("{}{}.{};", with_values(field), layout_of(field), reading_of(field));
    if (field.pattern) say("{0}.require_match({0}pattern);", names_[field.id]);
    for (const gen::Quota& quota : field.quotas) {
      const std::string range =
          code(gen::Bounds{quota.least, quota.most.value_or(gen::largest_value)});
      if (quota.counts_different_values) {
        say("{}.require_different({});", names_[field.id], range);
      } else {
        say("{}.require_occurs({}, {});", names_[field.id], cpp_string(quota.characters), range);
      }
    }
    for (const gen::ElementCondition& rule : field.each) write_element_condition(field, rule);
    write_conditions(field);
    for (const size_t cap : field.caps) {
      say("add_to_total({}, {});", cap, code(model_.caps[cap].term));
      if (model_.caps[cap].never_falls) write_cap(cap);
    }
  }

  void write_repeat(const Node& repeat) {
    write_assignments(repeat.starts);
    for (const size_t cap : repeat.caps) say("totals[{}] = 0;", cap);
    say("{}{}.repeat({}, {}, [&] {{", names_[repeat.id], layout_of(repeat), code(repeat.length),
        rules_of(repeat));
    ++depth_;
    write(model_.nodes[repeat.children.front()]);
    if (!repeat.distinct_fields.empty()) {
      const auto address_of = [&](size_t id) { return "&" + names_[id]; };
      say("{}.require_distinct({{{}}});", names_[repeat.id],
          join(transformed(repeat.distinct_fields, address_of), ", "));
    }
    --depth_;
    say("}});");
    for (const size_t cap : repeat.caps) write_cap(cap);
  }

  void write_shapes(const Node& one_of) {
    say("one_of({{");
    ++depth_;
    for (const size_t shape : one_of.children) {
      say("[&] {{");
      ++depth_;
      write(model_.nodes[shape]);
      // A shape that breaks these gives way to the next.
      write_conditions(one_of);
      --depth_;
      say("}},");
    }
    --depth_;
    say("}});");
  }

  void write(const Node& node) {
    if (node.after) say("expect({});", cpp_string(*node.after));
    write_kind(node);
    write_assignments(node.updates);
  }

  void write_kind(const Node& node) {
    if (node.is_field()) return write_field(node);
    if (node.kind == Kind::one_of) return write_shapes(node);
    if (node.kind == Kind::repeat) {
      write_repeat(node);
    } else {
      for (const size_t child : node.children) write(model_.nodes[child]);
    }
    if (node.kind == Kind::line) say("end_line();");
    write_conditions(node);
  }

  const gen::Model& model_;
  std::vector<std::string> names_;
  /// Each running value's place among the totals, which a one_of takes back when a shape fails.
  std::map<size_t, size_t> slots_;
  std::string text_;
  size_t depth_ = 1;
};

constexpr std::string_view validator_head =
    R"(// An input validator, written by judge export from the problem's schema.
// Usage: validator [--group NAME] < input
// Exits with 42 for a valid input, and otherwise with 43, naming the line and the cause.
// This problem's own rules are at the end, from read_input on.

)";

}  // namespace

std::string validator_source(const gen::Schema& schema, const std::vector<NarrowedSchema>& groups) {
  std::vector<std::string> bodies{ReaderWriter(schema.model()).body()};
  std::string functions = fmt::format("void read_input() {{\n{}}}\n", bodies.front());
  std::string choices;
  for (const NarrowedSchema& group : groups) {
    const std::string body = ReaderWriter(group.schema.model()).body();
    const auto place = static_cast<size_t>(std::ranges::find(bodies, body) - bodies.begin());
    const std::string function = place == 0 ? "read_input" : fmt::format("read_group_{}", place);
    if (place == bodies.size()) {
      bodies.push_back(body);
      functions +=
          fmt::format("\n// {}\nvoid {}() {{\n{}}}\n", cpp_string(group.name), function, body);
    }
    choices +=
        fmt::format("  if (group == {}) return validate({});\n", cpp_string(group.name), function);
  }
  return fmt::format(R"({}{}
{}
namespace validator {{

{}
}}  // namespace validator

int main(int argc, char** argv) {{
  using namespace validator;
  if (argc < 3 || std::string(argv[1]) != "--group") return validate(read_input);
  const std::string group = argv[2];
{}  std::fprintf(stderr, "there is no group %s\n", group.c_str());
  return 1;
}}
)",
                     validator_head, embedded::validator_reading_hpp(),
                     embedded::validator_fields_hpp(), functions, choices);
}

}  // namespace judge::exporting
