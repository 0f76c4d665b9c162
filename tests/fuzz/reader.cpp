// The bytes are a test's input, which is read under several schemas.

#include <algorithm>

#include "base/strings.hpp"
#include "generators/draw/choices.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/generators/example_schemas.hpp"

namespace judge::fuzz {
namespace {

constexpr const char* open_ended = R"(
  - text: {string: "a-z .", length: 0..40}
  - reals: {real: -10^9..10^9, decimals: 18, count: 0..4, sorted: descending}
  - rest:
      repeat: 1..20
      distinct: true
      one_of:
        - {c: {char: A-D}, big: -10^30..10^30}
        - {d: {char: A-D}, bits: {string: "01", length: 0..5}}
)";

const std::vector<gen::Schema>& schemas_to_read_with() {
  static const std::vector<gen::Schema> schemas = [] {
    std::vector<gen::Schema> all;
    for (const std::string lines :
         {gen::tree_queries, gen::capped_cases, gen::mixed_queries, gen::every_kind,
          gen::typed_forms, gen::ruled_forms, open_ended, gen::counted_forms, gen::cell_forms}) {
      all.push_back(gen::Schema::parse("input:" + lines, "input.yaml"));
    }
    return all;
  }();
  return schemas;
}

void check_place(const Location& where, std::string_view text) {
  const std::vector<std::string> lines = split(text, '\n');
  require(where.line >= 1 && where.line <= std::ssize(lines) && where.column >= 1 &&
              where.column <= std::ssize(lines[where.line - 1]) + 1,
          "a refusal names a place in the text");
}

void check_round_trip(const gen::Schema& schema, std::string_view text) {
  gen::Input input;
  require(succeeds([&] { input = gen::read(schema, text, "x.in"); }), "a valid input can be read");
  const bool has_reals = std::ranges::any_of(
      schema.model().nodes, [](const gen::Node& node) { return node.decimals > 0; });
  require(has_reals ? gen::read(schema, input.text, "x.in").text == input.text : input.text == text,
          "reading keeps the text, but for a real's last zeros");
  const std::optional<gen::Input> again = gen::redraw(schema, input.choices);
  require(again && again->text == input.text, "the choices that were read draw the same text");
}

}  // namespace

void reader(std::string_view bytes) {
  for (const gen::Schema& schema : schemas_to_read_with()) {
    try {
      schema.validate(bytes, "x.in");
    } catch (const Error& error) {
      require(is_short_line(error.message()), "a refusal is one short printable line");
      check_place(error.where(), bytes);
      continue;
    }
    check_round_trip(schema, bytes);
  }
}

}  // namespace judge::fuzz
