#include "generators/draw/enumerate.hpp"

#include <gmock/gmock.h>

#include <set>

#include "tests/generators/examples.hpp"

namespace judge::gen {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Enumerate, ListsTheSimplestFirst) {
  EXPECT_THAT(all_inputs(schema_of("- x: -2..1")), ElementsAre("0\n", "1\n", "-1\n", "-2\n"));
  EXPECT_THAT(all_inputs(schema_of("- x: 1..2\n- s: {string: a, length: 1..2}")),
              ElementsAre("1\na\n", "2\na\n", "1\naa\n", "2\naa\n"));
  EXPECT_EQ(all_inputs(schema_of("- m: 2..10000")).size(), 9999);
}

TEST(Enumerate, ListsEachValidInputOnceAndCountsThem) {
  struct Trial {
    const char* lines;
    size_t inputs;
    bool is_exact = true;
  };
  const Trial trials[]{
      {"- {l: 1..4, r: l..4}", 10},
      {"- {u: 1..4, v: 1..4, require: u != v}", 12},
      {"- x: {real: 0..1, decimals: 1}", 11},
      {"- n: 0..3\n- a: {int: 1..2, count: n}", 15},
      {"- n: 1..9\n- a: {int: 1..3, count: n, distinct: true}", 15},
      {"- a: {int: 1..3, count: 3, sorted: true}", 10},
      {"- a: {int: 1..51, count: 50, sorted: descending, distinct: true}", 51},
      {"- p: {permutation: 5}", 120},
      {"- g: {grid: ab, rows: 2, columns: 2, once: S}", 32},
      {"- t: {tree: 4}", size_t{16} * 6 * 8},
      {"- t: {tree: 2, weight: 1..3}", 6},
      {"- t: {tree: 5, format: parents}", 24},
      {"- m: 0..99\n- g: {graph: 3, edges: m, simple: true}", 1 + 6 + 24 + 48},
      {"- g: {graph: 2, edges: 2}", 16},
      {"- r: {repeat: 1..2, distinct: true, lines: [x: 1..3]}", 9},
      {"- r: {repeat: 3, index: i, lines: [x: 1..i]}", 6},
      {"- one_of: [{op: a, x: 1..2}, {op: b}]", 3},
      {"- one_of: [x: 1..3, y: 2..4]", 4, false},
      {"- g: {graph: 3, edges: 3, simple: true, connected: true}", 48, false},
      {"- g: {graph: 2, edges: 2, directed: true, acyclic: true}", 2, false},
      {"- a: {int: 0..9, count: 2, max_sum: 2}", 6, false},
      {"- t: 1..99\n- r: {repeat: t, lines: [n: {int: 1..99, max_sum: 4}]}", 15, false},
  };
  for (const Trial& trial : trials) {
    const Schema schema = schema_of(trial.lines);
    const std::vector<std::string> inputs = all_inputs(schema);
    EXPECT_EQ(inputs.size(), trial.inputs) << trial.lines;
    EXPECT_EQ(std::set(inputs.begin(), inputs.end()).size(), inputs.size()) << trial.lines;
    for (const std::string& input : inputs) EXPECT_TRUE(schema.accepts(input)) << input;
    const DomainSize size = domain_size(schema);
    EXPECT_EQ(size.is_exact, trial.is_exact) << trial.lines;
    const auto listed = static_cast<Int>(inputs.size());
    EXPECT_TRUE(size.is_exact ? size.inputs == listed : size.inputs <= listed) << trial.lines;
  }
}

TEST(Enumerate, RefusesALargeDomainWithItsSize) {
  const auto refusal = [](const std::string& lines, size_t most = 1'000'000) {
    return test::error_of([&] { all_inputs(schema_of(lines), most); });
  };
  EXPECT_THAT(refusal("- n: 0..10^18"),
              HasSubstr("there are 1,000,000,000,000,000,001 inputs, and at most 1,000,000"));
  EXPECT_THAT(refusal(tree_queries), HasSubstr("at least 10^36 inputs"));
  EXPECT_THAT(refusal(capped_cases), HasSubstr("at least 10^36 inputs"));
  EXPECT_THAT(refusal("- a: {int: 0..9, count: 9, max_sum: 40}", 100), HasSubstr("more than 100"));
  EXPECT_THAT(refusal("- a: {int: 0..9, count: 30, require: sum(a) < 0}", 100),
              HasSubstr("too thinly spread"));
}

}  // namespace
}  // namespace judge::gen
