// Terminators, patterns, brackets, symmetry, values that touch, conditions on each element, running
// values, quotas, borders and constants, from reading to shrinking.

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "generators/draw/edges.hpp"
#include "generators/draw/enumerate.hpp"
#include "generators/recipe/cases.hpp"
#include "generators/shrink/shrink.hpp"
#include "tests/generators/examples.hpp"

namespace judge::gen {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Pair;
using testing::UnorderedElementsAre;

constexpr const char* until_zero = "- xs: {repeat: 0..100, until: '0', lines: [{x: 0..1000}]}";
constexpr const char* iso_date = "- day: {pattern: '20[0-9]{2}-(0[1-9]|1[0-2])-(0[1-9]|1[0-9])'}";
constexpr const char* two_kinds = "- s: {brackets: '()[]', length: 2..100}";
constexpr const char* distances =
    "- n: 1..9\n- d: {grid: 1..9, rows: n, columns: n, symmetric: true, diagonal: 0}";
constexpr const char* clock_time =
    "- {h: {int: 0..23, digits: 2}, m: {int: 0..59, digits: 2, after: ':'}}";
constexpr const char* some_words = "- w: {string: a-z, length: 1..10, count: 1..20}";
constexpr const char* gentle_steps =
    "- n: 1..5000\n- a: {int: 1..10^9, count: n, each: 'abs(a[i] - a[i-1]) <= 2'}";
constexpr const char* stack_commands = R"(
  - q: 1..5000
  - ops:
      repeat: q
      running: {size: 0}
      one_of:
        - {op: PUSH, x: 1..99, set: {size: size + 1}}
        - {op: POP, require: size > 0, set: {size: size - 1}}
)";

constexpr const char* all_colours =
    "- {n: 1..5000, k: 1..5000}\n- a: {int: 1..k, count: n, occurs: 1..}";
constexpr const char* few_walls =
    "- s: {string: '.#ab', length: 1..50, occurs: {'#': ..2, ab: 1..}}";
constexpr const char* walled_maze =
    "- {n: 1..9, m: 1..9}\n- g: {grid: '.#', rows: n, columns: m, once: S, border: '#'}";
constexpr const char* distinct_keys =
    "- n: 1..5000\n- r: {repeat: n, distinct: [key], lines: [{key: 1..5000, x: 0..9}]}";
constexpr const char* few_notes = "- s: {string: a-z, length: 1..50, different: 2..3}";
constexpr const char* rising_rows =
    "- {n: 1..9, m: 1..9}\n- g: {grid: 0..9, rows: n, columns: m, each: 'g[i][j] >= g[i][j-1]'}";

struct Reading {
  const char* lines;
  const char* text;
  const char* error;
};

TEST(Forms, AreReadStrictlyWithThePlaceOfAFault) {
  const Reading readings[] = {
      {until_zero, "0\n", "no error"},
      {until_zero, "5\n7\n0\n", "no error"},
      {until_zero, "5\n7\n", "x.in:3:1: expected '0' to end xs, but found the end of the input"},
      {until_zero, "5\n0\n7\n0\n", "x.in:3:1: expected the end of the input"},
      {until_zero, "5\n0\r\n", "a carriage return"},
      {"- r: {repeat: 1..2, until: '', lines: [x: 1..9]}\n- y: 1..9", "1\n\n2\n", "no error"},
      {"- r: {repeat: 1..2, until: END, lines: [x: 1..9]}", "END\n", "r has 0 rounds"},
      {"- r: {repeat: 1..2, until: END, lines: [x: 1..9]}", "1\n2\n3\nEND\n",
       "x.in:3:1: expected 'END'"},
      {"- r: {repeat: 0..2, until: 0, lines: [x: {real: 0..1}]}", "0.0\n0\n",
       "x != 0 does not hold"},
      {"- {a: {int: -9..9, count: 0..5, until: -1}, b: 1..9}", "3 -2 -1 4\n", "no error"},
      {"- a: {int: 1..9, count: 1..5, until: 0}", "0\n", "a has 0 values"},
      {"- a: {int: 1..9, count: 0..5, until: 0}", "1 2\n", "expected '0' to end a"},
      {iso_date, "2024-12-19\n", "no error"},
      {iso_date, "2024-13-01\n", "x.in:1:1: day is '2024-13-01', but must match 20[0-9]{2}-"},
      {iso_date, "2024-1-01\n", "day is '2024-1-01', but must match"},
      {two_kinds, "([])()\n", "no error"},
      {two_kinds, "([)]\n", "x.in:1:3: s[3] is ')', which does not close '['"},
      {two_kinds, ")(\n", "s[1] is ')', which closes nothing"},
      {two_kinds, "((()\n", "s[3] is '(', which leaves more brackets open"},
      {two_kinds, "(()\n", "s has 3 characters, so it cannot be balanced"},
      {distances, "2\n0 4\n4 0\n", "no error"},
      {distances, "2\n0 4\n5 0\n",
       "x.in:3:1: d[2][1] is 5, but must be 4, as the grid is symmetric"},
      {distances, "2\n1 4\n4 0\n", "d[1][1] is 1, but must be 0, as it is on the diagonal"},
      {clock_time, "07:05\n", "no error"},
      {clock_time, "7:05\n", "h is '7', but must be padded with zeros to 2 digits"},
      {clock_time, "07 05\n", "x.in:1:3: expected ':' and m"},
      {clock_time, "07:60\n", "x.in:1:4: m is 60, but must be at most 59"},
      {"- {a: -9..9, b: {int: -9..9, after: '-'}}", "-3--4\n", "no error"},
      {"- {who: {string: 'a-z ', length: 1..9}, mark: {int: 0..9, after: ','}}", "a b,7\n",
       "no error"},
      {"- a: {int: 1..9, count: 1..3, separator: ', '}", "1, 2,3\n", "expected ', ' and a[3]"},
      {"- g: {grid: '.#', rows: 2, columns: 2, separator: ' '}", ". #\n# .\n", "no error"},
      {"- {a: {int: 1..9, count: 0..3, after: '[', separator: ','}, z: {word: ']', after: ''}}",
       "[]\n", "no error"},
      {"- {who: {string: a-z, length: 0..9}, mark: {int: 0..9, after: \"\\t\"}}", "\t7\n",
       "no error"},
      {"- {a: {char: a-c, count: 1..4, until: .}, s: {string: a-c, length: 2, after: ''}}",
       "a b .cc\n", "no error"},
      {"- w: {string: 'a ', length: 1..2, count: 2, separator: ',', distinct: true}", "a,a \n",
       "no error"},
      {"- r: {repeat: 0..2, until: 0 0, lines: [p: {real: 0..1, count: 2}]}", "0.0 0.0\n0 0\n",
       "would be taken for its end"},
      {"- o: {repeat: 1, running: {k: 1}, lines: [r: {repeat: k, lines: [{x: 5, set: {k: 2}}]}]}",
       "5\n", "no error"},
      {"- {op: {one_of: [add, div]}, by: 0..9, require: \"op != 'div' or by != 0\"}", "div 0\n",
       "with op = 'div' and by = 0"},
      {"- g: {grid: YN, rows: 2, columns: 2, diagonal: '-'}", "--\nY-\n",
       "g[1][2] is '-', but must be one of 'YN'"},
      {"- a: 1\n- gap: ''\n- b: 2", "1\n\n2\n", "no error"},
      {some_words, "to be or not\n", "no error"},
      {some_words, "\n", "w has 0 strings, but must have at least 1"},
      {some_words, "to  be\n", "x.in:1:4: expected w[1], but found a space"},
      {gentle_steps, "3\n5 7 6\n", "no error"},
      {gentle_steps, "3\n5 7 4\n",
       "x.in:2:5: a[3] is 4, so abs(a[i] - a[i-1]) <= 2 does not hold for i = 3"},
      {"- s: {string: ab, length: 3, each: 's[k] != s[k+1]', index: k}", "abb\n", "for k = 2"},
      {all_colours, "3 2\n2 1 2\n", "no error"},
      {all_colours, "3 3\n3 1 3\n", "a must have 2 at least once, but has it 0 times"},
      {few_walls, "#b#.\n", "no error"},
      {few_walls, "#b##\n", "x.in:1:4: s[4] is '#', but '#' may occur at most 2 times"},
      {few_walls, "#.\n", "s must have one of 'ab' at least once"},
      {walled_maze, "3 4\n####\n#.S#\n####\n", "no error"},
      {walled_maze, "3 4\n####\n#S..\n####\n",
       "x.in:3:4: g[2][4] is '.', but must be '#', as it is on the border"},
      {few_notes, "abca\n", "no error"},
      {few_notes, "abcad\n", "x.in:1:5: s[5] is 'd', but s may have at most 3 different values"},
      {few_notes, "aa\n", "s must have at least 2 different values, but has 1"},
      {rising_rows, "2 2\n5 6\n1 1\n", "no error"},
      {rising_rows, "2 2\n5 6\n1 0\n",
       "x.in:3:3: g[2][2] is 0, so g[i][j] >= g[i][j-1] does not hold for i = 2 and j = 2"},
      {"- g: {grid: ab, rows: 2, columns: 2, index: [y, x], each: 'g[y+1][x-1] != g[y][x]'}",
       "ab\nba\n", "for y = 1 and x = 2"},
      {"- g: {grid: 1..9, rows: 2, columns: 2}\n- x: {int: '1..g[2][1]'}", "9 9\n3 9\n4\n",
       "must be at most g[2][1] = 3"},
      {distinct_keys, "2\n1 5\n2 5\n", "no error"},
      {distinct_keys, "2\n1 5\n1 6\n", "x.in:3:1: an earlier round of r has the same key"},
      {stack_commands, "2\nPUSH 5\nPOP\n", "no error"},
      {stack_commands, "3\nPUSH 5\nPOP\nPOP\n", "x.in:4:1: size > 0 does not hold, with size = 0"}};
  for (const auto& [lines, text, error] : readings) {
    EXPECT_THAT(input_error(schema_of(lines), text), HasSubstr(error)) << lines << "\n" << text;
  }
}

TEST(Forms, AMistakeInASchemaNamesTheFormToUse) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"- xs: {repeat: 0..9, lines: [x: 1..9]}\n- end: 0", "name that line with 'until'"},
      {"- {w: {string: ab, length: 1, count: 1..2}, x: 1}", "must end its line"},
      {"- {a: 1..99, b: {int: 1..9, after: ''}}", "a fixed number of 'digits'"},
      {"- {s: {string: 'a,', length: 1..2}, b: {int: 1..9, after: ','}}", "where s ends"},
      {"- a: {int: 1..9, count: 1..3, separator: ''}", "a 'separator' or a fixed count"},
      {"- a: {real: 0..1, count: 2, separator: .}", "Give another 'separator'"},
      {"- a: {one_of: [x, y], count: 0..2, until: x}", "'x' cannot end a"},
      {"- a: {int: 1..9, count: 3, require: 'a[i] > 1'}", "goes under 'each'"},
      {"- a: {int: 1..9, count: 3, each: 'a[i] == a[4-i]'}", "only as a[i], a[i-1]"},
      {"- i: 1..9\n- a: {int: 1..9, count: 3, each: 'a[i] > 1'}", "'index: j'"},
      {"- r: {until: QUIT, lines: [x: 1..9]}", "'repeat: 0..100'"},
      {"- r: {repeat: 0..9, until: x < 0, lines: [x: 1..9]}", "and not a condition"},
      {"- x: {int: 1..9, until: 0}", "'count: 0..100'"},
      {"- {op: {one_of: [add, div]}, require: op != div}", "quote it"},
      {"- {op: {one_of: [add, div]}, require: \"op != 'dvi'\"}", "Check its spelling"},
      {"- {d: {char: 0-9}, x: 1..d}", "'d' is not a number"},
      {"- pattern: {string: a-z, length: 1}\n- x: {int: 1..2}}", "input.yaml:3"},
      {"- s: {pattern: '[a-z]+'}", "add 'length: 1..20'"},
      {"- s: {pattern: '[a-z]{3}', length: 4..5}", "no match of the pattern has the length 4..5"},
      {"- s: {pattern: \"\\d{3}\"}", "single quotes"},
      {"- s: {pattern: [0-9]{3}}", "single quotes"},
      {"- s: {pattern: [0-9]}", "Put the pattern in quotes"},
      {"- s: {brackets: '([])', length: 2}", "not in pairs"},
      {"- s: {brackets: '()', length: 3}", "needs an even length"},
      {"- g: {grid: ab, rows: 2, columns: 3, symmetric: true}", "as many rows as columns"},
      {"- g: {grid: ab, rows: 2, columns: 2, diagonal: cd}", "the diagonal cannot be 'cd'"},
      {"- r: {repeat: 2, running: {k: 0}, lines: [{x: 1..9, set: {x: 1}}]}",
       "'x' is not a running value"},
      {"- r: {repeat: 2, lines: [{x: 1..9, set: {k: k + 1}}]}", "'running: {size: 0}'"},
      {"- a: {int: 1..9, count: 3, occurs: 1..}", "cannot occur as often as 'occurs' says"},
      {"- a: {int: 1..9, count: 3, occurs: {1: 2}}", "Give one range for every value"},
      {"- a: {int: 1..9, count: 3, occurs: ..2, sorted: true}", "'occurs' cannot go with"},
      {"- s: {string: ab, length: 3, occurs: {c: 1}}", "s cannot hold 'c'"},
      {"- s: {string: ab, length: 3, occurs: {a: 1, ab: 3}}", "said twice how often 'a'"},
      {"- s: {string: ab, length: 3, occurs: {a: 1, b: 1}}", "cannot occur as often"},
      {"- a: {int: 1..9, count: 3, different: 4}", "the number of values that 'different' says"},
      {"- a: {int: 1..9, count: 3, different: true}", "write 'distinct: true'"},
      {"- a: {int: 1..9, count: 3, different: 2, occurs: ..2}", "'different' cannot go with"},
      {"- a: {int: 1..9, count: 3, different: 2, sorted: true}", "'different' cannot go with"},
      {"- g: {grid: 1..9, rows: 3, columns: 3, each: 'g[i] > 1'}", "Write g[1][1]"},
      {"- g: {grid: 1..9, rows: 3, columns: 3, each: 'g[j][i] > 1'}", "only as g[i][j], g[i-1][j]"},
      {"- g: {grid: 1..9, rows: 3, columns: 3, each: 'g[i,j] > 1'}", "Write a cell as g[i][j]"},
      {"- g: {grid: 1..9, rows: 3, columns: 3, index: r}", "'index: [y, x]'"},
      {"- j: 1..9\n- g: {grid: 1..9, rows: 3, columns: 3, each: 'i > 0'}", "'index: [y, x]'"},
      {"- g: {grid: ab, rows: 3, columns: 3, border: c}", "the border cannot be 'c'"},
      {"- g: {grid: ab, rows: 2, columns: 9, border: a, once: S}", "has no room"},
      {"- r: {repeat: 2, distinct: [a], lines: [a: {int: 1..9, count: 2}]}", "single values or"},
      {"- r: {repeat: 2, running: {k: 0.5}, lines: [x: 1..9]}", "a whole number"}};
  for (const auto& [lines, advice] : mistakes) {
    EXPECT_THAT(schema_error(lines), HasSubstr(advice)) << lines;
  }
  EXPECT_TRUE(schema_of("- {set: 1..3, each: 1..3, until: 1..3}").accepts("1 2 3\n"));
}

TEST(Forms, AreDrawnAtFullSizeAndWithVariety) {
  constexpr const char* spending = R"(
  - n: 1..5000
  - r:
      repeat: n
      running: {left: 10^6}
      lines: [{x: 1..10^6, require: x <= left, set: {left: left - x}}])";
  constexpr const char* never_overdrawn = R"(
  - n: 1..5000
  - r: {repeat: n, running: {b: 0}, lines: [{x: -9..9, require: b + x >= 0, set: {b: b + x}}]})";
  for (const char* lines :
       {gentle_steps,
        stack_commands,
        spending,
        never_overdrawn,
        distinct_keys,
        "- n: 1..5000\n- a: {int: 1..n/2, count: n, occurs: 2}",
        "- n: 1..5000\n- a: {int: 1..10^9, count: n, occurs: ..2}",
        "- n: 1..5000\n- s: {string: ab, length: n, occurs: {a: n/2}}",
        "- n: 1..5000\n- a: {int: 1..10^9, count: n, different: 7}",
        "- n: 1..5000\n- a: {int: 1..10^9, count: n, different: n-1..}",
        "- n: 1..5000\n- g: {grid: abc, rows: n, columns: 3, each: 'g[i][j] != g[i-1][j]'}",
        "- n: 1..5000\n- a: {int: 1..10^9, count: n, each: 'a[i] > a[i-1]'}",
        "- n: 1..5000\n- a: {int: 1..9999, count: n, each: 'a[i+1] < a[i]'}",
        "- n: 1..5000\n- a: {int: 0..10^9, count: n, sorted: true, each: 'a[i] % 7 == 3'}",
        "- n: 1..5000\n- a: {int: 1..10^9, count: n, each: 'a[i] % 1000 == 0'}",
        "- n: 1..5000\n- r: {repeat: n, running: {t: 0}, lines: [{x: t+1..9999, set: {t: x}}]}",
        "- n: 2..5000\n- p: {permutation: n, each: 'p[i] != i'}",
        "- n: 1..5000\n- s: {string: ab, length: n, each: \"s[i] == 'a' or s[i-1] == 'a'\"}",
        "- n: 1..5001\n- s: {brackets: '()', length: n}",
        "- n: 1..5000\n- s: {pattern: '[1-9][0-9]*5', length: n}"}) {
    const Schema schema = schema_of(lines);
    std::set<std::string> texts;
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      const std::string text = draw(schema, seed, {{Size::Rule::max}});
      EXPECT_TRUE(text.starts_with("5000\n") && schema.accepts(text)) << lines;
      texts.insert(text);
    }
    EXPECT_EQ(texts.size(), 3U) << lines;
  }
}

TEST(Forms, ValuesThatNeverFallAreSpreadOverTheirRange) {
  for (const char* lines :
       {"- a: {int: 1..1000, count: 200, each: 'a[i] >= a[i-1]'}",
        "- a: {int: 1..1000, count: 200, each: 'a[i] <= a[i-1]'}",
        "- r: {repeat: 200, running: {t: 1}, lines: [{x: t..1000, set: {t: x}}]}"}) {
    const std::vector<std::string> values = split_words(draw(schema_of(lines), 1));
    EXPECT_GT(std::set(values.begin(), values.end()).size(), 100U) << lines;
  }
}

TEST(Forms, AScarceCharacterIsDrawnWhereAConditionDemandsIt) {
  for (const std::string scarce : {"once: ST", "occurs: {S: 1, T: 1}"}) {
    const Schema schema =
        schema_of("- n: 2..60\n- g: {grid: '.#ST', rows: n, columns: n, " + scarce +
                  ", each: [\"i + j > 2 or g[i][j] == 'S'\", \"i + j < 2*n or g[i][j] == 'T'\"]}");
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      const std::string text = draw(schema, seed, {{Size::Rule::max}, {{"", Shape::uniform}}});
      EXPECT_THAT(
          text, AllOf(testing::StartsWith("60\nS"), HasSubstr(".#.#."), testing::EndsWith("T\n")));
    }
  }
}

TEST(Forms, DifferentValuesKeepTheirShapeAndVaryInNumber) {
  const Schema schema = schema_of("- s: {string: a-z, length: 40, different: 2..6}");
  std::set<size_t> counts;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const auto letters = [&](Shape shape) {
      return draw(schema, seed, {.shapes{{"", shape}}}).substr(0, 40);
    };
    EXPECT_TRUE(std::ranges::is_sorted(letters(Shape::sorted)));
    const std::string palindrome = letters(Shape::palindrome);
    EXPECT_EQ(palindrome, std::string(palindrome.rbegin(), palindrome.rend()));
    const std::string mixed = letters(Shape::mixed);
    counts.insert(std::set(mixed.begin(), mixed.end()).size());
  }
  EXPECT_THAT(counts, ElementsAre(2, 3, 4, 5, 6));
}

TEST(Forms, ADrawCanBeToldToGiveUpALongSearch) {
  const Schema schema =
      schema_of("- r: {repeat: 100, lines: [{x: 1..10^6, require: x % 500 == 7}]}");
  EXPECT_TRUE(schema.accepts(draw(schema, 1, {.most_misses = 100'000})));
  EXPECT_THAT(test::error_of([&] { draw(schema, 1, {.most_misses = 1000}); }),
              HasSubstr("the values of x take too long to find"));
}

TEST(Forms, APatternWithoutALengthIsNoSize) {
  const Schema schema =
      schema_of("- n: 1..99\n- r: {repeat: n, lines: [op: {pattern: add|remove|top}]}");
  EXPECT_THAT(split_words(draw(schema, 1, {{Size::Rule::max}})),
              IsSupersetOf({"99", "add", "remove", "top"}));
}

TEST(Forms, ShapesThatOverlapGiveNoInvalidInput) {
  const Schema schema = schema_of(R"(
  - r: {repeat: 2, running: {s: 0}, one_of: [{x: 0..1, set: {s: s+1}}, {x: -1..0, set: {s: s-1}}]}
  - t: {int: s..s})");
  EXPECT_EQ(all_inputs(schema).size(), 9U);
  for (std::uint64_t seed = 0; seed < 30; ++seed) EXPECT_TRUE(schema.accepts(draw(schema, seed)));
}

TEST(Forms, AStackThatMustEndEmptyHasEdgeCasesAndANoteOnItsSize) {
  const Schema schema = schema_of(R"(
  - q: 2..400
  - ops:
      repeat: q
      running: {size: 0}
      one_of: [{op: IN, set: {size: size + 1}}, {op: OUT, require: size > 0, set: {size: size - 1}}]
    require: size == 0 and q < 9 or size == 1000)");
  const Recipe recipe =
      Recipe::parse("cases: [edges: [ops-reversed], {random: 1, size: 400}]", "tests.yaml", schema);
  CaseStream cases(recipe);
  while (const std::optional<Case> test = cases.next()) EXPECT_TRUE(schema.accepts(test->input));
  EXPECT_THAT(cases.notes(),
              AllOf(testing::SizeIs(2), Each(HasSubstr("write a generator program"))));
}

TEST(Forms, UniformBracketsAreEquallyLikely) {
  const Schema schema = schema_of("- s: {brackets: '()', length: 6}");
  std::map<std::string, int> counts;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    ++counts[draw(schema, seed, {.shapes{{"", Shape::uniform}}})];
  }
  EXPECT_EQ(counts.size(), 5U);
  EXPECT_THAT(counts, Each(Pair(testing::_, AllOf(testing::Gt(340), testing::Lt(460)))));
}

std::string hash_of_draws(std::initializer_list<const char*> schemas) {
  std::string all;
  for (const char* lines : schemas) {
    const Schema schema = schema_of(lines);
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      all += draw(schema, seed) + draw(schema, seed, {.shapes{{"", Shape::any}}});
    }
    for (const EdgeCase& edge : edge_cases(schema)) {
      all += edge.name + draw_edge_case(schema, edge, 1).value_or("");
    }
  }
  return sha256(all).hex();
}

TEST(Forms, TheBytesOfASeedNeverChange) {
  EXPECT_EQ(hash_of_draws({typed_forms, ruled_forms}),
            "ad726fba6e8eafdd40835e8f8915d691bbb478417c2323bcbe1024acde94c604");
  EXPECT_EQ(hash_of_draws({counted_forms}),
            "3c8ee5767700513048baad4ae31e3e741d72434dcc5e7f54833b25ad32c567d4");
}

std::map<std::string, std::string> edges_of(const char* lines) {
  const Schema schema = schema_of(lines);
  std::map<std::string, std::string> inputs;
  for (const EdgeCase& edge : edge_cases(schema, {Size::Rule::within, {4, 4}})) {
    if (const auto text = draw_edge_case(schema, edge, 1)) inputs[edge.name] = *text;
  }
  return inputs;
}

TEST(Forms, HaveEdgeCases) {
  using testing::MatchesRegex;
  EXPECT_THAT(edges_of(until_zero),
              IsSupersetOf({Pair("min", "0\n"), Pair("x-min", "1\n1\n1\n1\n0\n")}));
  EXPECT_THAT(edges_of(until_zero).at("xs-count-1"), MatchesRegex("[0-9]+\n0\n"));
  EXPECT_EQ(split_lines(edges_of(until_zero).at("xs-count-100")).size(), 101U);
  EXPECT_EQ(split_words(edges_of(some_words).at("w-count-20")).size(), 20U);
  EXPECT_THAT(
      edges_of(iso_date),
      IsSupersetOf({Pair("min", "2000-01-01\n"), Pair("max", "2099-12-19\n"),
                    Pair("day-example-2", "2099-09-09\n"), Pair("day-example-3", "2000-10-10\n")}));
  EXPECT_THAT(
      edges_of("- s: {brackets: '()', length: 2..100}"),
      IsSupersetOf({Pair("min", "()\n"), Pair("s-nested", "(())\n"), Pair("s-flat", "()()\n")}));
  EXPECT_THAT(edges_of(clock_time), IsSupersetOf({Pair("min", "00:00\n"), Pair("max", "23:59\n")}));
  EXPECT_EQ(edges_of(distances).at("max"), "4\n0 9 9 9\n9 0 9 9\n9 9 0 9\n9 9 9 0\n");
  EXPECT_EQ(edges_of("- n: 1..4\n- a: {int: 1..99, count: n, each: 'abs(a[i] - a[i-1]) <= 2'}")
                .at("a-alternating"),
            "4\n1 3 1 3\n");
  EXPECT_THAT(edges_of(stack_commands).at("ops-sorted"),
              MatchesRegex("4\n(PUSH [0-9]+\n){2}POP\nPOP\n"));
  EXPECT_EQ(edges_of(walled_maze).at("min"), "3 3\n###\n#S#\n###\n");
  EXPECT_THAT(edges_of(few_walls).at("s-min"), MatchesRegex("[.]*[ab][.]*\n"));
  EXPECT_THAT(edges_of(few_notes).at("min"), MatchesRegex("a[b-z]\n|[b-z]a\n"));
  EXPECT_EQ(edges_of(rising_rows).at("min"), "1 1\n0\n");
  EXPECT_THAT(split_words(edges_of(all_colours).at("k-max")),
              UnorderedElementsAre("4", "4", "1", "2", "3", "4"));
}

TEST(Forms, AreCountedAndListed) {
  const std::pair<const char*, int> counted[] = {
      {iso_date, 100 * 12 * 19},
      {clock_time, 24 * 60},
      {"- s: {brackets: '()[]', length: 0..6}", 1 + 2 + 2 * 4 + 5 * 8},
      {"- xs: {repeat: 0..3, until: 0, lines: [x: 0..2]}", 1 + 2 + 4 + 8},
      {"- g: {grid: 0..1, rows: 3, columns: 3, symmetric: true}", 64},
      {"- g: {grid: ab, rows: 4, columns: 4, once: S, border: a}", 4 * 8},
      {"- w: {string: ab, length: 1..2, count: 1..2}", 6 + 36}};
  for (const auto& [lines, count] : counted) {
    EXPECT_EQ(domain_size(schema_of(lines)).text(), grouped_text(count) + " inputs") << lines;
    EXPECT_EQ(std::ssize(all_inputs(schema_of(lines))), count) << lines;
  }
  EXPECT_THAT(all_inputs(schema_of("- p: {permutation: 3, each: 'p[i] != i'}")),
              ElementsAre("2 3 1\n", "3 1 2\n"));
  EXPECT_EQ(all_inputs(schema_of("- a: {int: 1..3, count: 4, occurs: 1..}")).size(), 36U);
  EXPECT_EQ(all_inputs(schema_of("- s: {string: abc, length: 3, different: 2}")).size(), 18U);
  EXPECT_THAT(all_inputs(schema_of("- g: {grid: ab, rows: 2, columns: 2, each: ['g[i][j] != "
                                   "g[i-1][j]', 'g[i][j] != g[i][j+1]']}")),
              ElementsAre("ab\nba\n", "ba\nab\n"));
  EXPECT_EQ(all_inputs(schema_of("- s: {string: abc, length: 3, occurs: {ab: ..1}}")).size(), 7U);
  EXPECT_EQ(
      all_inputs(schema_of("- r: {repeat: 2, distinct: [x], lines: [{x: 1..3, y: 1..2}]}")).size(),
      6U * 4);
  EXPECT_THAT(all_inputs(schema_of(stack_commands).narrowed(Yaml::parse("{q: 3, x: 1}", "x"))),
              UnorderedElementsAre("3\nPUSH 1\nPUSH 1\nPUSH 1\n", "3\nPUSH 1\nPUSH 1\nPOP\n",
                                   "3\nPUSH 1\nPOP\nPUSH 1\n"));
}

TEST(Forms, ShrinkToTheSmallestFailingInput) {
  struct Target {
    const char* lines;
    std::function<bool(const std::string&)> fails;
    const char* smallest;
  };
  const auto has = [](const char* part) {
    return [part](const std::string& text) { return contains(text, part); };
  };
  const auto word_at = [](const std::string& text, size_t place) {
    const std::vector<std::string> words = split_words(text);
    return place < words.size() ? std::stoll(words[place]) : 0;
  };
  const Target targets[] = {
      {until_zero, [&](const std::string& text) { return word_at(text, 1) > 50; }, "1\n51\n0\n"},
      {iso_date, [](const std::string& text) { return text[5] == '1' && text[9] > '4'; },
       "2000-10-05\n"},
      {"- s: {pattern: '[a-z]{1,9}@[a-z]{1,9}'}", has("@z"), "a@z\n"},
      {two_kinds, has("([["), "([[]])\n"},
      {"- n: 1..50\n- s: {brackets: '()[]', length: 2*n}", has("]["), "2\n[][]\n"},
      {distances, has("\n7 "), "2\n0 7\n7 0\n"},
      {clock_time, [](const std::string& text) { return text >= "12" && text[3] > '2'; },
       "12:30\n"},
      {some_words, has(" q"), "a q\n"},
      {gentle_steps,
       [&](const std::string& text) {
         return word_at(text, 1) > word_at(text, 2) + 1 && word_at(text, 2) > 0;
       },
       "2\n3 1\n"},
      {all_colours, [&](const std::string& text) { return word_at(text, 2) == 2; }, "2 2\n2 1\n"},
      {few_walls, has("##"), "##a\n"},
      {few_notes, has("q"), "aq\n"},
      {rising_rows, has("7 "), "1 2\n7 7\n"},
      {walled_maze, has(".S"), "3 4\n####\n#.S#\n####\n"},
      {distinct_keys, [&](const std::string& text) { return word_at(text, 4) > 6; },
       "2\n1 0\n2 7\n"},
      {stack_commands, has("POP\nPOP"), "4\nPUSH 1\nPUSH 1\nPOP\nPOP\n"}};
  for (const Target& target : targets) {
    const Schema schema = schema_of(target.lines);
    const BatchTest still_fails = [&](const std::vector<std::string>& inputs) {
      return transformed(inputs, target.fails);
    };
    for (std::uint64_t seed = 0, found = 0; found < 5; ++seed) {
      const std::string text = draw(schema, seed, {{Size::Rule::within, {6, 40}}});
      if (!target.fails(text)) continue;
      ++found;
      EXPECT_EQ(shrink(schema, text, still_fails).input, target.smallest) << text;
    }
  }
}

TEST(Forms, CanBeNarrowed) {
  const auto inputs = [](const char* lines, const char* bounds) {
    return all_inputs(schema_of(lines).narrowed(Yaml::parse(bounds, "tests.yaml")));
  };
  EXPECT_THAT(inputs(until_zero, "{xs: ..1, x: ..1}"), ElementsAre("0\n", "1\n0\n"));
  EXPECT_THAT(inputs(some_words, "w: {string: a, length: 1, count: 2..3}"),
              ElementsAre("a a\n", "a a a\n"));
  EXPECT_THAT(inputs(iso_date, "day: {pattern: '2024-1[12]-01'}"),
              ElementsAre("2024-11-01\n", "2024-12-01\n"));
  EXPECT_THAT(inputs("- city: {pattern: Paris|Rome}", "city: Paris"), ElementsAre("Paris\n"));
  EXPECT_THAT(test::error_of([&] { inputs(iso_date, "day: {pattern: '2024-1[1-3]-01'}"); }),
              HasSubstr("texts that day cannot hold"));
  EXPECT_THAT(inputs("- g: {grid: '.#', rows: 2, columns: 2, diagonal: .}", "g: {string: '#'}"),
              ElementsAre(".#\n#.\n"));
  EXPECT_THAT(inputs("- g: {grid: 'a.#', rows: 3, columns: 3, border: '#'}", "g: {string: .}"),
              ElementsAre("###\n#.#\n###\n", "###\n###\n###\n"));
  EXPECT_THAT(inputs(few_walls, "s: {string: .b, length: 2}"), ElementsAre(".b\n", "b.\n", "bb\n"));
  EXPECT_THAT(test::error_of([&] { inputs(all_colours, "a: ..2"); }),
              HasSubstr("every possible value of 'a' must occur"));
  EXPECT_THAT(inputs(few_notes, "s: {string: xy, length: 2}"), ElementsAre("xy\n", "yx\n"));
  EXPECT_THAT(inputs(rising_rows, "{n: 1, m: 2, g: {each: 'g[i][j] > 8'}}"),
              ElementsAre("1 2\n9 9\n"));
  EXPECT_THAT(inputs(two_kinds, "s: {brackets: '[]', length: 4}"), ElementsAre("[[]]\n", "[][]\n"));
  EXPECT_THAT(inputs("- s: {pattern: 'a+b?', length: 1..9}", "s: 2"), ElementsAre("aa\n", "ab\n"));
  EXPECT_THAT(inputs(gentle_steps, "{n: 2, a: {int: ..4, each: 'a[i] % 2 == 0'}}"),
              testing::SizeIs(4));
}

TEST(Forms, BoundsMayUseConstantsWhichAFieldHides) {
  const Constants constants{{"most", "2*10^1"}, {"eps", "1e-2"}, {"n", "7"}, {"title", "Sum it"}};
  const auto parse = [&](const std::string& lines) {
    return Schema::parse("input:\n" + lines, "input.yaml", constants);
  };
  const Schema schema = parse("- {n: 1..most^2, m: 1..n, x: {real: eps..1, decimals: 2}}");
  EXPECT_TRUE(schema.accepts("400 400 0.01\n"));
  EXPECT_THAT(input_error(schema, "401 1 1\n"), HasSubstr("at most most^2 = 400"));
  EXPECT_FALSE(schema.accepts("1 1 0\n"));
  EXPECT_FALSE(schema.narrowed(Yaml::parse("n: ..most", "tests.yaml")).accepts("21 1 1\n"));
  EXPECT_THAT(test::error_of([&] { parse("- k: 1..title"); }),
              HasSubstr("the constant title is 'Sum it', which is not a number"));
  EXPECT_THAT(test::error_of([&] { parse("- k: 1..mots"); }), HasSubstr("Did you mean 'most'?"));
}

}  // namespace
}  // namespace judge::gen
