#include <gmock/gmock.h>

#include "generators/draw/draw.hpp"
#include "tests/generators/examples.hpp"

namespace judge::gen {
namespace {

using testing::HasSubstr;

std::string value_of(const std::string& expression) {
  return draw(schema_of("- x: {int: \"" + expression + "\"}"), 0);
}

TEST(Expression, IsExact) {
  const std::pair<const char*, const char*> values[]{
      {"2*10^5", "200000"},
      {"10^18+1", "1000000000000000001"},
      {"2^64-1", "18446744073709551615"},
      {"-2^2", "-4"},
      {"2^3^2", "512"},
      {"7-2-1", "4"},
      {"-7/2", "-4"},
      {"-7%3", "2"},
      {"(1+2)*3", "9"},
      {"10^18*10^18/10^30", "1000000"},
      {"min(3, 1, 2) + max(4, 5)", "6"},
      {"abs(-3) * gcd(12, 18)", "18"},
      {"1e9+7", "1000000007"},
      {"2.5*10^5", "250000"},
      {"200_000", "200000"},
      {"2×10**5", "200000"},
      {"10^{9}", "1000000000"},
  };
  for (const auto& [expression, value] : values) {
    EXPECT_EQ(value_of(expression), std::string(value) + "\n") << expression;
  }
}

TEST(Schema, FieldsMayBeNamedLikeTwoSpellingsOfAnOption) {
  EXPECT_EQ(draw(schema_of("- {size: {int: 2}, count: {int: 3}}"), 0), "2 3\n");
  EXPECT_THAT([] { schema_of("- a: {int: 1, size: 2, count: 3}"); },
              testing::ThrowsMessage<Error>(HasSubstr("is given twice")));
}

TEST(Schema, SaysWhatIsWrongWithIt) {
  const std::pair<std::string, std::string> errors[]{
      {"- n: {int: 1..min(n, 10)}", "input.yaml:2:12: YAML splits this value at the comma"},
      {"- n: {int: 1..min(5, 10), count: 3}", "Quote the value"},
      {"- n: {int: 1..100,000}", "Write numbers without commas"},
      {"- n: {int: 1..1,000,000}", "YAML splits this number at the comma"},
      {"- s: {string: #., length: 3}\n- n: 1..2", "input.yaml:2:15: YAML takes everything"},
      {"- s:\n    string: #.\n    length: 3", "If it starts with #, quote it"},
      {"- n: {int: 1..m}", "'m' is not an earlier field"},
      {"- n: {itn: 1..5}", "Did you mean 'int'?"},
      {"- n: {int: 1..5, count: 3, distnct: true}", "Did you mean 'distinct'?"},
      {"- n: {int: 1..5, connected: true}", "'connected' does not apply to a single value"},
      {"- n: {int: 1..5}\n- n: {int: 1..5}", "'n' is already a name, on line 2"},
      {"- n: {int: 1..}", "a bound is missing"},
      {"- n: {int: 1..10^100}", "beyond 10^30"},
      {"- n: {int: 1..9^9^9^9}", "beyond 10^30"},
      {"- n: {int: 1..1/0}", "divides by zero"},
      {"- n: {int: 1..2n}", "expected an operator at 'n'"},
      {"- n: {int: 1.." + std::string(200, '(') + "1}", "nested too deep"},
      {"- n: {int: 1..5, require: n+1}", "expected a condition"},
      {"- n: 1..5\n  m: n", "'n' could be a number or a word"},
      {"- n: 1..5\n  e: {tree: n}", "'e' takes lines of its own"},
      {"- s: {string: a-z}", "'length' is missing"},
      {"- s: {string: a-za, length: 1}", "'a' is twice among the characters"},
      {"- a: {int: 1..5, count: 1..3}\n  b: 1..2", "could not tell where a ends"},
      {"- r: {repeat: 1..3, lines: [x: 1..2]}\n- y: 1..2", "must come last"},
      {"- r: {repeat: 2, lines: [x: 1..2]}\n- y: 1..x", "'x' is not an earlier field"},
      {"- n: {int: 1..5, max_sum: 9}", "'n' occurs once"},
      {"", "'input' is missing"},
  };
  for (const auto& [lines, message] : errors) EXPECT_THAT(schema_error(lines), HasSubstr(message));
}

TEST(Schema, ThatPlainlyHasNoInputIsRefused) {
  EXPECT_THAT(schema_error("- a: {int: 1..5, count: 10, distinct: true}"),
              HasSubstr("input.yaml:2:3: no input is possible: a needs 10 distinct values, but "
                        "1..5 has fewer"));
  for (const char* lines : {
           "- n: {int: 5..1}",
           "- n: 6..9\n- a: {int: 1..5, count: n, distinct: true}",
           "- g: {graph: 3, edges: 4, simple: true}",
           "- g: {graph: 5, edges: 3, connected: true}",
           "- t: {tree: 0}",
           "- n: {int: 1..5, require: n > 5}",
           "- r: {repeat: 5, lines: [n: {int: 3..9, max_sum: 10}]}",
       }) {
    EXPECT_THAT(schema_error(lines), HasSubstr("no input is possible")) << lines;
  }
}

TEST(Schema, ThatSubtlyHasNoInputFailsToDraw) {
  for (const char* lines : {
           "- {u: 1..10^9, v: 1..10^9, require: [u < v, v < u]}",
           "- n: {int: 1..10^18, require: 2*n % 2 == 1}",
           "- r: {repeat: 5, distinct: true, lines: [n: 1..4]}",
           "- a: {int: 1..9, count: 1000, require: sum(a) == 5}",
       }) {
    EXPECT_THAT(test::error_of([&] { draw(schema_of(lines), 1); }),
                HasSubstr("found no valid input"))
        << lines;
  }
}

TEST(Schema, ThatAsksForFarTooMuchIsRefused) {
  for (const char* lines : {
           "- a: {int: 1..9, count: 10^12}",
           "- n: 1..10^12\n- a: {int: 1..9, count: n}",
           "- {n: 1..10^6, m: 1..10^6}\n- g: {grid: ab, rows: n, columns: m}",
           "- r: {repeat: 10^6, lines: [s: {string: ab, length: 1..10^6}]}",
       }) {
    EXPECT_THAT(schema_error(lines), HasSubstr("an input may hold 30,000,000")) << lines;
  }
  EXPECT_EQ(schema_error("- {n: 1..10^6, m: 1..10^6, require: n*m <= 10^6}\n"
                         "- g: {grid: ab, rows: n, columns: m}"),
            "no error");
  EXPECT_THAT(test::error_of([] { draw(schema_of("- a: {int: 1..9, count: 10^8}"), 1); }),
              HasSubstr("a asks for 100,000,000 values"));
}

TEST(Schema, TakesOtherSpellings) {
  const std::pair<const char*, const char*> spellings[]{
      {"- n: {int: 1..9}", "- n: 1..9"},
      {"- n: {int: 1..9}", "- n: {integer: [1, 9]}"},
      {"- s: {string: a-z, length: 4}", "- s: {string: \"[a-z]\", len: 4}"},
      {"- s: {string: a-z, length: 4}", "- s: {string: lowercase, length: 4}"},
      {"- g: {grid: ab, rows: 2, columns: 3}", "- g: {grid: [2, 3], chars: ab}"},
      {"- g: {grid: 0..9, rows: 2, columns: 3}", "- g: {int: 0..9, height: 2, width: 3}"},
      {"- g: {graph: 4, edges: 3, weight: 1..9}", "- g: {graph: [4, 3], weighted: {int: 1..9}}"},
      {"- r: {repeat: 5, lines: [n: {int: 1..9, max_sum: 12}]}",
       "- r: {repeat: 5, lines: [n: 1..9], max_sum: {n: 12}}"},
      {"- r: {repeat: 5, lines: [n: {int: 1..9, max_sum: 12}]}",
       "- repeat: 5\n  lines: [n: 1..9]\n- require: sum(n) <= 12"},
  };
  for (const auto& [usual, other] : spellings) {
    EXPECT_EQ(draw(schema_of(other), 3), draw(schema_of(usual), 3)) << other;
  }
}

TEST(Read, NamesThePlaceTheFieldAndTheBound) {
  const Schema schema = schema_of(tree_queries);
  EXPECT_EQ(input_error(schema, "3 1\n5 -1 7\n1 2\n3 2\n2 3\n"), "no error");
  const std::pair<const char*, const char*> errors[]{
      {"1 1\n", "x.in:1:1: n is 1, but must be at least 2\n"},
      {"200001 1\n", "x.in:1:1: n is 200001, but must be at most 2*10^5 = 200000"},
      {"3 4\n", "x.in:1:3: q is 4, but must be at most n = 3"},
      {"3 1\n5 1\n", "x.in:2:1: a has 2 values, but must have n = 3"},
      {"3 1\n5 1 5\n", "x.in:2:5: a[3] is 5 again"},
      {"3 1\n5 x 7\n", "x.in:2:3: a[2] is 'x', but must be a whole number"},
      {"3 1\n5 01 7\n", "x.in:2:3: a[2] is '01', but must not start with a zero"},
      {"3 1\n5 -0 7\n", "x.in:2:3: a[2] is '-0'"},
      {"3 1\n5 +1 7\n", "x.in:2:3: a[2] is '+1'"},
      {"3 1\n5 340282366920938463463374607431768211457 7\n", "must be within its bounds"},
      {"3  1\n", "x.in:1:3: expected q, but found a space"},
      {"3 1 \n", "x.in:1:4: expected the end of the line after q, but found a space"},
      {"3 1 8\n", "x.in:1:4: expected the end of the line after q, but found '8'"},
      {"3 1\r\n", "found a carriage return"},
      {"3\n", "x.in:1:2: expected q, but found the end of the line"},
      {"", "x.in:1:1: expected n, but found the end of the input"},
      {"3 1\n5 1 7\n1 2\n2 1\n", "x.in:4:1: edge 2 of edges closes a cycle"},
      {"3 1\n5 1 7\n1 4\n", "x.in:3:3: an end of edge 1 of edges is 4, but must be in 1..3"},
      {"3 1\n5 1 7\n1 2\n2 3\n2 1\n", "x.in:5:3: r is 1, but must be at least l = 2"},
      {"3 1\n5 1 7\n1 2\n2 3\n2 3", "x.in:5:4: expected the end of the line after r"},
      {"3 1\n5 1 7\n1 2\n2 3\n2 3\n\n", "x.in:6:1: expected the end of the input"},
  };
  for (const auto& [text, message] : errors) {
    EXPECT_THAT(input_error(schema, text), HasSubstr(message));
  }
}

TEST(Read, ChecksEveryKind) {
  struct Trial {
    const char* lines;
    const char* valid;
    const char* invalid;
    const char* message;
  };
  const Trial trials[]{
      {"- x: {real: 0..1, decimals: 2}", "0.5\n", "0.125\n", "at most 2 decimals"},
      {"- x: {real: 10^-3..1/2}", "0.001\n", "0.500001\n", "at most 1/2 = 0.500000"},
      {"- s: {string: a-c, length: 1..3}", "cab\n", "cad\n", "1:3: s[3] is 'd', but must be one"},
      {"- s: {string: a-c, length: 1..3}", "a\n", "abca\n", "s has 4 characters"},
      {"- s: {string: \"a-z \", length: 0..9}", "\n", "a\tb\n", "found a tab"},
      {"- s: {string: 0-9, length: 2, require: \"s[1] != '0'\"}", "10\n", "01\n", "does not hold"},
      {"- w: {string: ab, length: 1, count: 2, distinct: true}", "a b\n", "a a\n", "came before"},
      {"- w: {one_of: [add, del]}", "del\n", "mul\n", "must be one of 'add, del'"},
      {"- a: {int: 1..9, count: 3, sorted: true}", "1 1 2\n", "1 3 2\n", "ascending order"},
      {"- a: {int: 1..9, count: 2, sorted: descending}", "2 1\n", "1 2\n", "descending order"},
      {"- a: {int: 1..9, count: 2, max_sum: 10}", "1 9\n", "2 9\n", "sum(a) <= 10 does not hold"},
      {"- {k: 0..2, a: {int: 1..9, count: k}}", "0\n", "0 \n", "found a space"},
      {"- p: {permutation: 3}", "2 3 1\n", "2 3 2\n", "p[3] is 2 again"},
      {"- p: {permutation: 2, from: 0}", "1 0\n", "1 2\n", "at most 2-1 = 1"},
      {"- g: {grid: .x, rows: 2, columns: 2}", ".x\nx.\n", ".x\nx\n", "2:2: expected g[2][2]"},
      {"- g: {grid: .x, rows: 1, columns: 2, once: S}", "Sx\n", "SS\n", "a second 'S'"},
      {"- g: {grid: .x, rows: 1, columns: 2, once: S}", ".S\n", "..\n", "g has no 'S'"},
      {"- t: {tree: 2, weight: 1..5}", "2 1 5\n", "2 1 6\n", "the weight of edge 1 of t is 6"},
      {"- t: {tree: 3, format: parents}", "1 2\n", "1 3\n", "the parent of vertex 3 in t is 3"},
      {"- g: {graph: 3, edges: 2, simple: true}", "1 2\n1 3\n", "1 2\n2 1\n", "repeats an earlier"},
      {"- g: {graph: 2, edges: 1, loops: false}", "1 2\n", "1 1\n", "joins a vertex to itself"},
      {"- g: {graph: 3, edges: 2, connected: true}", "1 2\n3 1\n", "1 2\n1 2\n", "not connected"},
      {"- g: {graph: 2, edges: 2, directed: true, acyclic: true}", "1 2\n1 2\n", "1 2\n2 1\n",
       "has a cycle"},
      {"- r: {repeat: 2..3, lines: [x: 1..2]}", "1\n2\n1\n", "1\n", "r has 1 round"},
      {"- r: {repeat: 2, index: i, lines: [x: 1..i]}", "1\n2\n", "2\n2\n", "must be i = 1"},
      {"- r: {repeat: 2, lines: [n: {int: 1..5, max_sum: 6}]}", "1\n5\n", "2\n5\n",
       "2:1: the sum of n reaches 7, but must be at most 6"},
      {mixed_queries, "2 2\n2 1 2\n1 2 0\n", "2 1\n2 2 2\n",
       "2:1: u != v does not hold, with u = 2 and v = 2"},
      {mixed_queries, "1 1\n1 1 9\n", "2 1\n3 1 2\n", "must be 1; or type is 3, but must be 2"},
  };
  for (const Trial& trial : trials) {
    const Schema schema = schema_of(trial.lines);
    EXPECT_EQ(input_error(schema, trial.valid), "no error") << trial.lines;
    EXPECT_THAT(input_error(schema, trial.invalid), HasSubstr(trial.message)) << trial.lines;
  }
}

}  // namespace
}  // namespace judge::gen
