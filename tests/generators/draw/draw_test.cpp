#include "generators/draw/draw.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "base/strings.hpp"
#include "generators/draw/choices.hpp"
#include "generators/draw/edges.hpp"
#include "tests/generators/examples.hpp"

namespace judge::gen {
namespace {

using testing::Contains;
using testing::IsSupersetOf;
using testing::Pair;

const Style largest{{Size::Rule::max}};

std::map<std::string, std::string> edge_inputs(const std::string& lines, Size size) {
  const Schema schema = schema_of(lines);
  std::map<std::string, std::string> inputs;
  for (const EdgeCase& edge : edge_cases(schema, size)) {
    if (const std::optional<std::string> input = draw_edge_case(schema, edge, 1)) {
      EXPECT_EQ(input_error(schema, *input), "no error") << edge.name;
      inputs[edge.name] = *input;
    }
  }
  return inputs;
}

/// The values of every instance of the field.
std::vector<Int> values_of(const Schema& schema, const std::string& text, const std::string& name) {
  std::vector<Int> all;
  for (const Span& span : read(schema, text, "x.in").choices) {
    if (schema.model().nodes[span.node].name != name) continue;
    all.insert(all.end(), span.values.begin(), span.values.end());
  }
  return all;
}

TEST(Random, IsSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.bits(), 0xE220A8397B1DCDAF);
  EXPECT_EQ(random.bits(), 0x6E789E6AA1B965F4);
}

TEST(Range, RanksEachValueOnce) {
  for (const Range range : {Range{-2, 5}, Range{-5, 2}, Range{3, 6}, Range{-6, -3}}) {
    for (Int rank = 0; rank < range.size(); ++rank) {
      EXPECT_TRUE(range.contains(range.at_rank(rank)));
      EXPECT_EQ(range.rank(range.at_rank(rank)), rank);
    }
  }
  EXPECT_EQ((Range{-9, 9}.at_rank(2)), -1);
}

TEST(Draw, GivesValidInputsOfEveryKindInEveryShape) {
  const Schema schema = schema_of(every_kind);
  std::uint64_t seed = 0;
  for (const std::string& name : shape_names()) {
    for (const Size::Rule rule : {Size::Rule::any, Size::Rule::min, Size::Rule::max}) {
      const std::string text = draw(schema, ++seed, {{rule}, {{"", *shape_named(name)}}});
      EXPECT_EQ(read(schema, text, name).text, text);
    }
  }
}

TEST(Draw, HitsWhatUniformDrawsMiss) {
  const Schema schema = schema_of("- {a: 0..10^18, b: 0..10^18}");
  std::set<int> lengths;
  std::set<Int> values;
  std::set<Int> differences;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    const std::string text = draw(schema, seed);
    const Int a = values_of(schema, text, "a")[0];
    lengths.insert(bit_length(a));
    values.insert(a);
    if (a > 1000) differences.insert(values_of(schema, text, "b")[0] - a);
  }
  EXPECT_EQ(lengths.size(), 61);
  EXPECT_THAT(values, IsSupersetOf({Int{0}, power_of_ten(18)}));
  EXPECT_THAT(differences, IsSupersetOf({Int{-1}, Int{0}, Int{1}}));
}

TEST(Draw, GivesEveryTreeAsOftenAsAnyOther) {
  const Schema schema = schema_of("- t: {tree: 4}");
  int stars = 0;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    const std::string text = draw(schema, seed, {.shapes{{"", Shape::uniform}}});
    for (const char vertex : {'1', '2', '3', '4'}) {
      if (std::count(text.begin(), text.end(), vertex) == 3) ++stars;
    }
  }
  EXPECT_NEAR(stars, 2000 * 4 / 16.0, 60);
}

TEST(Draw, LooksAheadAtWhatLaterFieldsNeed) {
  const auto first_line = [](const std::string& lines, const Style& style) {
    return split_lines(draw(schema_of(lines), 1, style)).front();
  };
  const std::string graph =
      "- {n: 5..20, m: 0..10^6}\n- g: {graph: n, edges: m, simple: true, connected: true}";
  EXPECT_EQ(first_line(graph, largest), "20 190");
  EXPECT_EQ(first_line(graph, {{Size::Rule::min}}), "5 4");
  EXPECT_EQ(first_line("- n: 1..10^6\n- a: {int: 1..7, count: n, distinct: true}", largest), "7");
  EXPECT_EQ(first_line("- {n: 1..10^5, m: 10..10^5, require: n*m <= 1000}\n"
                       "- g: {grid: ab, rows: n, columns: m}",
                       {.size{Size::Rule::max}, .is_tidy = true}),
            "100 10");
  EXPECT_EQ(first_line("- {a: 5..5, b: 1..10^18, require: a + b == 10^12}", {}), "5 999999999995");
  EXPECT_EQ(first_line("- n: {int: 1..999, require: n % 2 == 0}\n- p: {permutation: n}", largest),
            "998");
}

TEST(Draw, SplitsALimitOnAProductInManyWays) {
  for (const char* lines :
       {"- {n: 1..500, m: 1..500, require: n*m <= 1000}\n- g: {grid: a, rows: n, columns: m}",
        "- repeat: 1\n  max_sum: {n*m: 1000}\n"
        "  lines: [{n: 1..500, m: 1..500}, g: {grid: a, rows: n, columns: m}]"}) {
    const Schema schema = schema_of(lines);
    std::set<Int> rows;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const std::string text = draw(schema, seed, largest);
      EXPECT_GT(values_of(schema, text, "g").size(), 500);
      rows.insert(values_of(schema, text, "n")[0]);
    }
    EXPECT_GT(rows.size(), 8) << lines;
  }
}

TEST(Draw, SharesACappedSumAmongTheRounds) {
  const Schema schema = schema_of(capped_cases);
  std::set<size_t> rounds;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const std::string text = draw(schema, seed, largest);
    const std::vector<Int> sizes = values_of(schema, text, "n");
    EXPECT_EQ(values_of(schema, text, "a").size(), 2000);
    EXPECT_LE(sizes.front(), 3000 / static_cast<Int>(sizes.size()) + 1);
    rounds.insert(sizes.size());
  }
  EXPECT_GT(rounds.size(), 5);
}

TEST(Edges, OfAnIntAreItsBoundsAndEveryPowerWithNeighbours) {
  std::set<std::string> inputs;
  for (const auto& [name, input] : edge_inputs("- n: 3..101", {})) inputs.emplace(trim(input));
  EXPECT_THAT(inputs, testing::UnorderedElementsAreArray(
                          split_words("3 4 5 7 8 9 10 11 15 16 17 31 32 33 63 64 65 99 100 101")));
  EXPECT_THAT(edge_inputs("- n: -10^18..10^18", {}),
              IsSupersetOf({Pair("n-9007199254740993", "9007199254740993\n"),
                            Pair("n-minus2147483649", "-2147483649\n"), Pair("n-0", "0\n")}));
}

TEST(Edges, OfListsAndTreesAreTheUsualShapes) {
  EXPECT_THAT(edge_inputs("- n: 1..4\n- t: {tree: n}", {Size::Rule::max}),
              IsSupersetOf({Pair("min", "1\n"), Pair("t-path", "4\n1 2\n2 3\n3 4\n"),
                            Pair("t-star", "4\n1 2\n1 3\n1 4\n")}));
  EXPECT_THAT(edge_inputs("- n: 1..3\n- p: {permutation: n}", {Size::Rule::max}),
              IsSupersetOf({Pair("p-sorted", "3\n1 2 3\n"), Pair("p-reversed", "3\n3 2 1\n")}));
  EXPECT_THAT(edge_inputs("- s: {string: a-z, length: 1..4}", {Size::Rule::max}),
              IsSupersetOf({Pair("max", "zzzz\n"), Pair("s-alternating", "azaz\n")}));
}

TEST(Edges, MakeEarlierFieldsJustLargeEnough) {
  const auto inputs = edge_inputs("- {n: 1..300, q: 1..n}\n- p: {permutation: n}", {});
  EXPECT_THAT(inputs.at("q-129"), testing::StartsWith("129 129\n"));
}

TEST(Edges, ReachTheCornersOfTwoFields) {
  EXPECT_THAT(edge_inputs("- {n: 2..999, k: 1..n}", {Size::Rule::max}),
              IsSupersetOf({Pair("n-max-k-min", "999 1\n"), Pair("n-min-k-max", "2 2\n")}));
  EXPECT_THAT(edge_inputs("- q: {repeat: 2, lines: [{l: 1..99, r: l..99}]}", {Size::Rule::max}),
              Contains(Pair("l-min-r-max", "1 99\n1 99\n")));
}

TEST(Edges, PutACappedSumInOneRoundOrInMany) {
  const auto inputs = edge_inputs(capped_cases, {Size::Rule::max});
  EXPECT_THAT(inputs.at("max"), testing::StartsWith("1\n2000\n1000000000 "));
  EXPECT_THAT(inputs.at("t-1000"), testing::StartsWith("1000\n"));
}

TEST(Edges, AreValidForEveryKind) {
  EXPECT_THAT(edge_inputs(every_kind, {Size::Rule::max}), Contains(testing::Key("links-star")));
  EXPECT_THAT(edge_inputs(mixed_queries, {Size::Rule::max}), Contains(Pair("min", "1 1\n1 1 0\n")));
}

}  // namespace
}  // namespace judge::gen
