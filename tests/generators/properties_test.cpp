#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "generators/draw/choices.hpp"
#include "generators/draw/draw.hpp"
#include "generators/draw/edges.hpp"
#include "generators/draw/enumerate.hpp"
#include "generators/shrink/shrink.hpp"
#include "tests/generators/examples.hpp"

namespace judge::gen {
namespace {

/// Writes a small schema of any kinds, nested, with bounds that use earlier fields.
class SchemaWriter {
 public:
  std::string lines(int depth = 0) {
    const size_t known = sizes_.size();
    std::vector<std::string> items;
    for (int count = number(1, depth == 0 ? 5 : 3); count > 0; --count)
      items.push_back(item(depth));
    sizes_.resize(known);
    return "[" + join(items, ", ") + "]";
  }

 private:
  static int number(int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
  }
  static std::string pick(const std::vector<std::string>& texts) {
    return texts[static_cast<size_t>(number(0, static_cast<int>(texts.size()) - 1))];
  }

  std::string name() { return fmt::format("f{}", ++names_); }
  std::string size() {
    return sizes_.empty() || number(0, 3) == 0 ? std::to_string(number(1, 3))
                                               : pick(sizes_) + pick({"", "", "+1", "*2"});
  }
  std::string bounds() {
    return pick({"0..1", "-3..3", "1.." + size(), "-10^20..10^20", "5..10^9"});
  }
  static std::string order() {
    return pick({"", ", sorted: true", ", distinct: true", ", sorted: descending, distinct: true"});
  }

  std::string field(const std::string& own) {
    const std::string length = pick({size(), "0.." + size()});
    switch (number(0, 17)) {
      case 0:
        return "{real: -1..1, decimals: 2}";
      case 1:
        return "{one_of: [x, yy]}";
      case 2:
      case 3:
        return fmt::format("{{int: {}, count: {}{}}}", bounds(), length, order());
      case 4:
        return fmt::format("{{string: a-d, length: {}{}}}", length, order());
      case 5:
        return fmt::format("{{string: ab, length: 1..3, count: {}}}", size());
      case 6:
        return fmt::format("{{permutation: {}}}", size());
      case 7:
        return fmt::format("{{grid: {}, rows: {}, columns: {}}}",
                           pick({"ab", "ab, once: S", "0..2"}), size(), size());
      case 8:
        return fmt::format("{{tree: {}{}}}", size(),
                           pick({"", ", weight: 0..3", ", format: parents", ", from: 0"}));
      case 9:
        return fmt::format(
            "{{graph: {}, edges: {}{}{}{}}}", size(), size(),
            pick({"", ", simple: true", ", loops: false", ", parallel_edges: false"}),
            pick({"", ", connected: true", ", weight: -2..2"}),
            pick({"", ", directed: true", ", directed: true, acyclic: true"}));
      case 10:
        return pick({"{pattern: '(0[1-3]|1[01])-[a-c]?'}", "{pattern: '(ab|c){0,2}'}",
                     "{pattern: '[a-b]{1,2}', count: 1..2, separator: ';'}",
                     fmt::format("{{pattern: 'a(bb)*c?', length: {}}}", length)});
      case 11:
        return fmt::format("{{brackets: '{}', length: {}}}", pick({"()", "()[]"}), length);
      case 12:
        return fmt::format("{{string: ab, length: 1..2, count: {}{}}}", length,
                           pick({"", ", distinct: true", ", after: '>', separator: ', '"}));
      case 13:
        return fmt::format("{{grid: {0}, rows: {1}, columns: {1}, symmetric: true}}",
                           pick({"ab", "0..2", "1..2, diagonal: 0", "ab, diagonal: b"}), size());
      case 14:
        return fmt::format("{{int: {}, count: {}{}, each: '{}'}}", bounds(), length, order(),
                           replace_all(pick({"a[i] != i", "a[i] > a[i-1]",
                                             "abs(a[i] - a[i+1]) <= 1", "a[i] % 2 == 0"}),
                                       "a[", own + "["));
      case 15:
        return fmt::format("{{int: {}, count: {}, until: {}{}}}", bounds(), length,
                           pick({"0", "-1", "end"}), pick({"", ", separator: ','", ", digits: 2"}));
      default:
        return fmt::format("{{int: {}}}", bounds());
    }
  }

  std::string item(int depth) {
    const std::string first = name();
    const std::string second = name();
    switch (number(depth < 2 ? 0 : 2, 14)) {
      case 0: {
        const std::string count = size();
        const std::string rounds =
            pick({count, count, "0.." + count + ", until: " + pick({"0", "x", "''"})});
        return fmt::format("{}: {{repeat: {}, lines: {}}}", first, rounds, lines(depth + 1));
      }
      case 1:
        return fmt::format("one_of: [{{op: A, {}: {{int: {}}}}}, {{op: B, {}: 0..2, {}: 1..2}}]",
                           first, bounds(), first, second);
      case 2:
        return fmt::format("{{{0}: 1..{2}, {1}: 0..4, require: {0} {3} {1}}}", first, second,
                           size(), pick({"!=", "<", "=="}));
      case 3:
      case 4:
        sizes_.push_back(first);
        return fmt::format("{}: {{int: {}..4{}}}", first, number(0, 2),
                           depth > 0 ? pick({"", ", max_sum: 6"}) : "");
      case 5:
        return fmt::format("{{{}: {{int: {}}}, {}: {{{}, after: '{}'}}}}", first,
                           pick({"-2..2", "8..11, digits: 3", "-1..1, count: " + size()}), second,
                           pick({"int: -1..1", "one_of: [x, yy]", "string: ab, length: 1..2"}),
                           pick({",", "-", " x "}));
      case 6:
        return fmt::format("{{{}: {{{}}}, {}: {{int: 0..11, after: ''}}}}", first,
                           pick({"int: 7..11, digits: 2", "char: a-c", "string: 01, length: 2"}),
                           second);
      case 7:
        return fmt::format(
            "{0}: {{repeat: {2}, running: {{{1}: 0}}, one_of: [{{op: PUSH, set: {{{1}: {1} + "
            "1}}}}, "
            "{{op: POP, x: 1..{1}, set: {{{1}: {1} - x}}}}]}}",
            first, second, size());
      case 8:
        return fmt::format(
            "{{{0}: {{{2}, after: '['}}, {1}: {{one_of: [']', ');'], after: ''}}}}", first, second,
            pick({"int: -1..1, count: 0..2, separator: ','", "string: ab, length: 1, count: 0..2",
                  "string: 'a ', length: 1..2, count: 1..2, separator: ',', distinct: true",
                  "char: ab, count: 0..2, until: '.'"}));
      case 9:
        return fmt::format(
            "{{{0}: {{one_of: [x, yy]}}, {1}: {{char: xz}}, require: \"{0} != {2}\"}}", first,
            second, pick({"'yy'", second}));
      default:
        return first + ": " + field(first);
    }
  }

  std::vector<std::string> sizes_;
  int names_ = 0;
};

struct Drawn {
  Schema schema;
  std::string text;
};

Drawn any_input() {
  const std::string lines = " " + SchemaWriter().lines();
  RC_LOG() << lines << "\n";
  const auto seed = *rc::gen::arbitrary<std::uint32_t>();
  try {
    const Schema schema = schema_of(lines);
    return {schema, draw(schema, seed, {.shapes{{"", Shape::any}}})};
  } catch (const Error& error) {
    RC_ASSERT(error.message().starts_with("no input is possible") ||
              error.message().starts_with("found no valid input"));
  }
  RC_DISCARD("the schema allows no input");
}

TEST(SchemaProperty, WhatIsDrawnIsReadAndDrawnAgainTheSame) {
  EXPECT_TRUE(rc::check([] {
    const auto [schema, text] = any_input();
    const Input input = read(schema, text, "x.in");
    RC_ASSERT(input.text == text);
    RC_ASSERT(redraw(schema, input.choices).value().text == text);
  }));
}

TEST(SchemaProperty, EveryEdgeCaseIsValid) {
  EXPECT_TRUE(rc::check([] {
    const Schema schema = any_input().schema;
    const std::vector<EdgeCase> edges = edge_cases(schema);
    for (int i = 0; i < 4; ++i) {
      const EdgeCase& edge =
          edges[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, edges.size()))];
      RC_LOG() << edge.name << "\n";
      const std::optional<std::string> text = draw_edge_case(schema, edge, 1);
      // RC_ASSERT would evaluate both sides of an ||.
      if (text) RC_ASSERT(schema.accepts(*text));
    }
  }));
}

TEST(SchemaProperty, ADamagedInputIsRefusedOrIsAnotherValidOne) {
  EXPECT_TRUE(rc::check([] {
    auto [schema, text] = any_input();
    const size_t place = *rc::gen::inRange<size_t>(0, text.size() + 1);
    text.replace(place, *rc::gen::inRange<size_t>(0, 2),
                 *rc::gen::element<std::string>("", " ", "\n", "0", "9", "-", "a", "S", "\xFF"));
    if (!schema.accepts(text)) {
      RC_ASSERT(input_error(schema, text).starts_with("x.in:"));
    } else if (const std::string again = read(schema, text, "x.in").text;
               again.find('.') == std::string::npos) {
      RC_ASSERT(again == text);
    }
  }));
}

TEST(SchemaProperty, EveryShrinkCandidateIsValidAndSimpler) {
  EXPECT_TRUE(rc::check([] {
    const Drawn drawn = any_input();
    const auto ranks_of = [&](const std::string& text) {
      return ranks(drawn.schema.model(), read(drawn.schema, text, "x.in").choices);
    };
    std::string best = drawn.text;
    const BatchTest at_random = [&](const std::vector<std::string>& inputs) {
      RC_ASSERT(is_simpler(ranks_of(inputs[0]), ranks_of(best)));
      const bool fails = sha256(inputs[0]).bytes[0] % 16 == 0;
      if (fails) best = inputs[0];
      return std::vector<bool>{fails};
    };
    const Shrunk shrunk = shrink(drawn.schema, drawn.text, at_random, {.most_runs = 150});
    RC_ASSERT(shrunk.input == best);
  }));
}

TEST(SchemaProperty, TheListOfAllInputsHoldsEachDrawAndHasTheCountedSize) {
  EXPECT_TRUE(rc::check([] {
    const auto [schema, text] = any_input();
    const DomainSize size = domain_size(schema);
    std::vector<std::string> inputs;
    RC_PRE(size.inputs <= 1000);
    try {
      inputs = all_inputs(schema, 1000);
    } catch (const Error&) {
      RC_PRE(size.is_exact);
      throw;
    }
    RC_ASSERT(contains(inputs, text));
    const auto counted = static_cast<size_t>(size.inputs);
    RC_ASSERT(counted <= inputs.size());
    if (size.is_exact) RC_ASSERT(counted == inputs.size());
  }));
}

}  // namespace
}  // namespace judge::gen
