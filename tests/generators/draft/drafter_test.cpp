#include <gmock/gmock.h>

#include "generators/draft/plain_text.hpp"
#include "generators/draw/random.hpp"
#include "generators/schema/spacing.hpp"
#include "tests/generators/draft/drafts.hpp"
#include "tests/generators/examples.hpp"

namespace judge::gen::drafting {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

Draft checked_draft(const std::vector<std::string>& tests) {
  Draft draft = drafter_of(tests).draft().value();
  const Schema schema = Schema::parse(draft.text, "draft");
  for (const std::string& text : tests)
    EXPECT_EQ(input_error(schema, text), "no error") << draft.text;
  return draft;
}

std::string gist_for(const std::vector<std::string>& tests) {
  return gist_of(checked_draft(tests));
}

struct Rediscovery {
  const char* name;
  const char* schema;
  /// What the draft must say.
  std::vector<std::string> parts;

  friend void PrintTo(const Rediscovery& each, std::ostream* stream) { *stream << each.name; }
};

class Rediscovers : public testing::TestWithParam<Rediscovery> {};

// The tests are many enough to reach every bound, so the draft may allow nothing but valid inputs.
TEST_P(Rediscovers, TheSchemaThatMadeTheTests) {
  const Schema truth = schema_in_brackets(GetParam().schema);
  const Draft draft = checked_draft(tests_from(truth, 40));
  for (const std::string& part : GetParam().parts) EXPECT_THAT(gist_of(draft), HasSubstr(part));
  for (const std::string& text : tests_from(Schema::parse(draft.text, "draft"), 30))
    ASSERT_EQ(input_error(truth, text), "no error") << draft.text << text;
}

INSTANTIATE_TEST_SUITE_P(
    Draft, Rediscovers,
    testing::ValuesIn(std::vector<Rediscovery>{
        {"Counts",
         "[{n: 1..9, m: 1..9}, {a: {int: -5..5, count: n-1}}, {b: {int: 0..99, count: 2*m}}]",
         {"int: -5..5, count: n-1", "count: 2*m"}},
        {"Cases",
         "[{t: 1..5}, {c: {repeat: t, lines: [{n: 1..9}, {a: {int: 0..99, count: n}}]}}]",
         {"repeat: t", "count: n"}},
        {"Rows",
         "[{n: 1..9}, {c: {repeat: n, lines: [{k: 0..6, a: {int: 10..99, count: k}}]}}]",
         {"repeat: n", "count: m"}},
        {"Triangle",
         "[{n: 1..9}, {c: {repeat: n, index: i, lines: [{a: {int: 0..99, count: i}}]}}]",
         {"index: j", "count: j"}},
        {"ToTheEnd", "[{c: {repeat: 1..9, lines: [{a: 20..30, b: 20..30}]}}]", {"repeat: 1..9"}},
        {"Terminator",
         "[{c: {repeat: 0..9, until: '0 0', lines: [{a: 1..50, b: 1..50}]}}]",
         {"until: \"0 0\""}},
        {"CasesUntilZero",
         "[{c: {repeat: 1..4, until: '0', lines: [{n: 1..5}, {a: {int: 1..50, count: n}}]}}]",
         {"until: \"0\"", "count: n"}},
        {"ListUntil", "[{a: {int: 1..50, count: 0..9, until: -1}}]", {"count: 0..9, until: -1"}},
        {"Sorted",
         "[{n: 1..12}, {a: {int: 1..30, count: n, sorted: true, distinct: true}}]",
         {"sorted: true, distinct: true"}},
        {"SortedLines",
         "[{n: 1..9}, {c: {repeat: n, running: {p: 20}, lines: [{x: p..9999, set: {p: x}}]}}]",
         {"set: {last_x: x}"}},
        {"Permutation",
         "[{n: 1..12}, {p: {permutation: n, from: 0}}]",
         {"permutation: n, from: 0"}},
        {"Intervals",
         "[{n: 1..12, q: 1..12}, {c: {repeat: q, lines: [{l: 1..n, r: l..n}]}}]",
         {"l: {int: 1..n} r: {int: l..n}"}},
        {"Maze",
         "[{n: 2..9, m: 2..9}, {g: {grid: '.#', rows: n, columns: m, once: ST}}]",
         {"rows: n, columns: m, once: \"ST\""}},
        {"Symmetric",
         "[{n: 1..9}, {g: {grid: 0..50, rows: n, columns: n, symmetric: true}}]",
         {"symmetric: true"}},
        {"Tree", "[{n: 1..12}, {e: {tree: n, weight: 20..99}}]", {"tree: n, weight: 20..99"}},
        {"TreeAndQueries",
         "[{n: 2..12, q: 1..12}, {e: {tree: n}}, {c: {repeat: q, lines: [{l: 1..n, r: l..n}]}}]",
         {"{tree: n}", "l..n"}},
        {"Parents", "[{n: 1..12}, {e: {tree: n, format: parents}}]", {"format: parents"}},
        {"Graph",
         "[{n: 2..8, m: 1..12}, {e: {graph: n, edges: m, simple: true, connected: true, from: 0}}]",
         {"graph: n, edges: m, connected: true, simple: true, from: 0"}},
        {"Stack",
         "[{q: 1..12}, {c: {repeat: q, one_of: [{o: push, x: 20..99}, {o: pop}]}}]",
         {"type: \"pop\"", "type: \"push\""}},
        {"QueriesOfOneWidth",
         "[{n: 1..12, q: 9..12}, {c: {repeat: q, one_of: [{o: 1, i: 1..n, x: 0..99}, {o: 2, l: "
         "1..n, r: l..n}]}}]",
         {"one_of", "l..n"}},
        {"Reals",
         "[{x: {real: -1..1, decimals: 3}, w: {one_of: [left, right]}}]",
         {"decimals: 3", "one_of: [\"left\", \"right\"]"}},
        {"Words", "[{w: {string: a-z, length: 1..8, count: 1..9}}]", {"length: 1..8, count: 1..9"}},
        {"Bits", "[{n: 1..12}, {s: {string: '01', length: n}}]", {"string: \"01\", length: n"}},
        {"Clock",
         "[{h: {int: 0..23, digits: 2}, m: {int: 0..59, digits: 2, after: ':'}}]",
         {"digits: 2, after: \":\""}},
        {"Commas",
         "[{n: 1..9}, {a: {int: -9..9, count: n, separator: ','}}]",
         {"count: n, separator: \",\""}},
        {"Pattern", "[{s: {pattern: '[A-Z]{2}[+-][0-9]{1,3}'}}]", {"[A-Z]{2}[", "][0-9]{1,3}"}},
        {"Brackets", "[{s: {brackets: '()[]', length: 2..12}}]", {"brackets: \"()[]\""}},
        {"EvenLength",
         "[{s: {string: ab, length: 2..12, require: 'len(s) % 2 == 0'}}]",
         {"len(s) % 2 == 0"}},
        {"PairsOnOneLine",
         "[{n: 1..9}, {a: {int: 1..50, count: 2*n, each: 'i % 2 == 1 or a[i] >= a[i-1]'}}]",
         {"a[i] >= a[i-1]"}},
        {"WalledMaze",
         "[{n: 3..9, m: 4..9}, {g: {grid: '.#', rows: n, columns: m, once: S, border: '#'}}]",
         {"border: \"#\"", "once: \"S\""}},
        {"NoZero", "[{n: 1..12}, {a: {int: -3..3, count: n, each: 'a[i] != 0'}}]", {"a[i] != 0"}},
    }),
    [](const auto& each) { return each.param.name; });

TEST(Draft, AcceptsTheTestsOfEveryExampleWhateverTheAnswers) {
  for (const char* example : {tree_queries, capped_cases, mixed_queries, every_kind, typed_forms,
                              ruled_forms, counted_forms, cell_forms}) {
    for (const size_t count : {1U, 2U, 12U}) {
      // The longest examples use up all the work that a search may do.
      if (count != 2 && std::string_view(example).size() > 400) continue;
      const std::vector<std::string> tests = tests_from(schema_of(example), count, 6, count);
      Drafter drafter = drafter_of(tests);
      Random random(count);
      Answers answers;
      for (int round = 0; round < 6; ++round) {
        const Draft draft = drafter.draft({0, answers}).value();
        const Schema schema = Schema::parse(draft.text, "draft");
        for (const std::string& text : tests)
          ASSERT_TRUE(respaced(schema, text)) << draft.text << text;
        for (const Question& question : draft.questions)
          answers[question.key] = {random.below(question.options)};
      }
    }
  }
}

TEST(Draft, TakesNoRuleFromTwoSamplesInSilence) {
  const Draft draft = checked_draft({"3\n10 20 50\n", "4\n20 30 70 90\n"});
  EXPECT_EQ(gist_of(draft), "- n: {int: 3..4} - a: {int: 10..90, count: n}");
  EXPECT_THAT(draft.doubts,
              Contains(AllOf(HasSubstr("a is sorted"), HasSubstr("add 'sorted: true'"))));
  EXPECT_THAT(draft.text, HasSubstr("# In every test, a is sorted."));

  const Draft tree = checked_draft({"4\n1 2\n3 2\n2 4\n", "3\n1 2\n3 1\n"});
  EXPECT_THAT(gist_of(tree), HasSubstr("{tree: n}"));
  EXPECT_THAT(tree.doubts,
              Contains(HasSubstr("change edges to '{repeat: n-1, lines: [{u: 1..n, v: 1..n}]}'")));
}

TEST(Draft, GivesAFewNumbersOnTheirOwnLinesTheirOwnBounds) {
  EXPECT_THAT(gist_for({"0\n100\n1\n7000\n5\n", "2\n30\n7\n6000\n9\n", "1\n55\n3\n9000\n8\n"}),
              AllOf(Not(HasSubstr("repeat")), HasSubstr("6000..9000")));
  EXPECT_THAT(gist_for({"0110\n1001\n0000\n0000\n", "1110\n1011\n0100\n0001\n",
                        "0010\n0010\n0111\n1000\n"}),
              HasSubstr("rows: 4"));
}

TEST(Draft, TakesWideRowsOfCapitalsForAGridThoughNoneRepeats) {
  EXPECT_THAT(gist_for({"2 8\nUDLRRLDU\nLLDURRDU\n", "3 9\nUDLRRLDUU\nLLDURRDUL\nDDDULRLRU\n",
                        "1 7\nRRUDLLU\n"}),
              HasSubstr("grid: "));
}

TEST(Draft, LeavesOutTheLineOfAListExactlyWhenItIsEmpty) {
  const Draft draft = checked_draft({"0\n", "3\n4 9 2\n", "2\n5 1\n"});
  EXPECT_THAT(gist_of(draft), HasSubstr("repeat: \"min(n, 1)\""));
  const Schema schema = Schema::parse(draft.text, "draft");
  EXPECT_FALSE(schema.accepts("2\n"));
  EXPECT_FALSE(schema.accepts("0\n\n"));
  EXPECT_THAT(gist_for({"1\n7\n", "4\n4 9 2\n8\n", "3\n5 1\n6\n"}), HasSubstr("min(n-1, 1)"));
  EXPECT_THAT(gist_for({"3\n2\n7 5\n0\n3\n9 4 6\n", "2\n4\n8 1 9 5\n0\n", "1\n3\n6 7 2\n"}),
              HasSubstr("min(n, 1)"));
}

TEST(Draft, WeighsOrderByLengthAndSaysHowToTakeItBack) {
  const Draft draft =
      checked_draft({"5\n4 21 26 76 93\n", "8\n6 24 29 61 81 88 92 98\n",
                     "20\n1 5 13 15 31 36 38 39 45 48 48 52 53 66 70 71 71 79 89 92\n"});
  EXPECT_THAT(gist_of(draft), HasSubstr("sorted: true"));
  EXPECT_THAT(draft.doubts, Contains(HasSubstr("remove 'sorted: true'")));
  EXPECT_THAT(gist_for({"3\n1 2 3\n", "14\n1 2 3 4 5 6 7 8 9 10 11 12 13 14\n"}),
              Not(HasSubstr("sorted")));
  const Schema distinct =
      schema_in_brackets("[{n: 9..12}, {a: {int: 1..30, count: n, distinct: true}}]");
  EXPECT_THAT(checked_draft(tests_from(distinct, 12)).doubts,
              Contains(HasSubstr("remove 'distinct: true'")));
}

TEST(Draft, KeepsOrderedPairsWithinTheirNumber) {
  const Draft graph =
      checked_draft({"4 4\n1 2\n2 3\n3 4\n1 4\n", "3 2\n1 2\n2 3\n", "6 3\n1 2\n3 4\n5 6\n"});
  EXPECT_THAT(gist_of(graph), HasSubstr("graph: n, edges: m, directed: true, acyclic: true"));
  EXPECT_THAT(graph.doubts, Contains(HasSubstr("has its lower end first")));
  EXPECT_THAT(gist_for({"10 2\n3 10\n1 5\n", "20 3\n4 9\n19 20\n2 7\n"}),
              HasSubstr("..n} r: {int: l..n}"));
}

TEST(Draft, TakesASquareOfCharactersForAGrid) {
  EXPECT_THAT(gist_for({"XOX\nOXO\nXOX\n", "XX.\nOO.\n...\n", "OOO\nXX.\nX..\n"}),
              HasSubstr("grid: \"OX.\", rows: 3, columns: 3"));
}

TEST(Draft, KnowsDatesAndTimes) {
  EXPECT_THAT(gist_for({"09:30 17:45\n", "12:05 12:06\n"}),
              AllOf(HasSubstr("hour2: {int: 0..23, digits: 2}"), HasSubstr("minute: {int: 0..59")));
  EXPECT_THAT(gist_for({"9:30:10\n", "12:15:59\n"}),
              AllOf(HasSubstr("hour: {int: 0..23}"), HasSubstr("second: {int: 0..59, digits: 2")));
  const Schema dates = Schema::parse(checked_draft({"29/02/2024\n", "05/11/1899\n"}).text, "draft");
  EXPECT_TRUE(dates.accepts("31/12/2000\n"));
  EXPECT_TRUE(dates.accepts("29/02/2000\n"));
  EXPECT_FALSE(dates.accepts("29/02/1900\n"));
  EXPECT_FALSE(dates.accepts("31/04/2000\n"));
  EXPECT_GT(tests_from(dates, 20).size(), 10U);
  EXPECT_THAT(gist_for({"2023-02-29\n", "1999-12-31\n"}),
              AllOf(HasSubstr("- year:"), Not(HasSubstr("require"))));
  EXPECT_THAT(gist_for({"12/31/1999\n", "2/3/2004\n"}), HasSubstr("- month: {int: 1..12} day:"));
  EXPECT_THAT(gist_for({"3:1\n", "2:0\n"}), HasSubstr("p_1"));
}

TEST(Draft, SaysWhatItCouldNotTell) {
  for (const std::vector<std::string>& tests : std::vector<std::vector<std::string>>{
           {"100C\n", "-40C\n", "98.6F\n"},
           {"07:05:45PM\n", "12:00:00AM\n"},
           {"2\nAda Lovelace 90\nBob 55\n", "3\nMary Ann Lee 70\nTom Jones 45\nLi Wei 100\n",
            "1\nJo Smith 0\n"}}) {
    EXPECT_THAT(checked_draft(tests).doubts, Contains(HasSubstr("could not tell the parts of s")));
  }
  const Draft bits = checked_draft({"1010\n", "0\n", "100110\n"});
  EXPECT_THAT(gist_of(bits), HasSubstr("string: \"01\""));
  EXPECT_THAT(bits.doubts, Contains(HasSubstr("{int: 0..100110}")));
  EXPECT_THAT(gist_for({"1\n", "10\n", "10000\n"}), HasSubstr("int:"));
  EXPECT_THAT(checked_draft({"3\nPUSH 4\nPUSH 9\nPOP\n", "4\nPUSH 7\nPOP\nPUSH 2\nPOP\n"}).doubts,
              Contains(HasSubstr("Running values")));
  EXPECT_THAT(
      checked_draft(
          {"3\n39 78 76\n", "4\n9 40 46 40\n", "2\n24 80\n", "6\n8 3 9 7 5 2\n", "5\n1 2 3 4\n"})
          .doubts,
      Contains(HasSubstr("x counts a in every test but one, where x is 5 and the count is 4")));
}

TEST(Draft, NamesTheEditThatSettlesADoubt) {
  const Draft pair = checked_draft({"1 2\n", "10 20\n", "-5 5\n", "0 0\n", "1000 2345\n"});
  EXPECT_THAT(pair.doubts, Contains(HasSubstr("change the lower bound of y to x.")));
  EXPECT_THAT(pair.text, HasSubstr("cannot shrink below the lower bounds"));
  EXPECT_THAT(
      checked_draft({"2\n1 2\n3 4\n", "3\n5 6\n7 8\n10 20\n", "1\n100 200\n"}).doubts,
      AllOf(Contains(HasSubstr("'running: {last_l: 1}' to the repeat and 'set: {last_l: l}'")),
            Contains(HasSubstr("change the lower bound of r to 2."))));
}

TEST(Draft, LeavesRoomForLaterRoundsWhateverTheFieldsAreCalled) {
  // The upper bound of the second field uses no field of the repeat, although it has the letter m.
  Drafter drafter =
      drafter_of({"4 3\n2 1 50 90\n1 3 70\n3 4 60 80 50\n", "3 2\n1 2 70\n2 3 60 50\n",
                  "900 4\n1 2 50\n2 5 70 60\n1 8 80\n1 9 50\n"});
  Answers answers;
  for (const char* rule : {"..n", "last_x", "last_x+1"}) {
    answers[{"x", rule}] = {Question::holds};
  }
  EXPECT_THAT(gist_of(drafter.draft({0, answers}).value()), HasSubstr("min(n, 9)-("));
}

TEST(Draft, PassesOverATestWithTooManyLines) {
  const std::string tall = "3\n" + std::string(most_example_lines, '\n');
  const Draft draft = drafter_of({"1\n", "2\n", tall}).draft().value();
  EXPECT_EQ(gist_of(draft), "- x: {int: 1..2}");
  EXPECT_THAT(draft.doubts, Contains(HasSubstr("1 input of more than 3,000,000 lines")));
  EXPECT_EQ(gist_of(drafter_of({tall}).draft().value()), "- x: {int: 3}");
}

TEST(GraphFacts, NumbersOnlyTheVerticesThatEdgesTouch) {
  GraphFacts graph;
  const GraphFacts::Touched touched =
      graph.add(std::vector<Int>{4'000'000'000, 7}, std::vector<Int>{7, 90});
  EXPECT_EQ(touched.vertices, 3U);
  EXPECT_TRUE(touched.are_connected);
  EXPECT_FALSE(graph.has_directed_cycles);
}

TEST(Lines, FindTheTokensOfALongLine) {
  const std::string text = std::string(999, 'a') + "  5\n0" + std::string(999, ' ') + "0\n";
  const Lines lines(text);
  EXPECT_EQ(lines.token(0, 1), "5");
  EXPECT_EQ(lines.token(0, 2), "");
  EXPECT_FALSE(lines.reads(0, "a 5"));
  EXPECT_TRUE(lines.reads(1, "0 0"));
  EXPECT_FALSE(lines.reads(1, "0"));
}

TEST(Draft, SaysWhenTheCountIsAGuess) {
  EXPECT_THAT(checked_draft({"4 4\n7 1 9 8\n", "5 5\n3 9 9 1 2\n"}).doubts,
              Contains("The tests do not tell whether n or x counts a."));
  EXPECT_THAT(checked_draft({"4\n7 1 9 8\n"}).doubts, Contains(HasSubstr("is a guess")));
}

TEST(Draft, LearnsFromATestBeyondItsSamples) {
  std::vector<std::string> tests =
      tests_from(schema_in_brackets("[{n: 3..9, m: n..n}, {a: {int: 0..9, count: n}}]"), 30);
  tests.push_back("3 9000\n" + join(std::vector<std::string>(9000, "7"), " ") + "\n");
  EXPECT_THAT(gist_for(tests), AllOf(HasSubstr("x: {int: 3..9} n:"), HasSubstr("count: n")));
}

TEST(Draft, CapsSumsThatTheBoundsAloneWouldLetGrow) {
  std::string many = "2000\n";
  for (int round = 0; round < 2000; ++round) many += "1\n5\n";
  const std::string large = "1\n2000\n" + join(std::vector<std::string>(2000, "7"), " ") + "\n";
  EXPECT_THAT(gist_for({"2\n2\n4 9\n3\n9 1 1\n", many, large}), HasSubstr("max_sum: 2000"));

  std::string tall = "2000 1\n";
  for (int row = 0; row < 2000; ++row) tall += ".\n";
  EXPECT_THAT(gist_for({"2 3\n..#\n#..\n", tall, "1 2000\n" + std::string(2000, '#') + "\n"}),
              HasSubstr("n*m <= 2000"));
}

TEST(Draft, KeepsOddSpellingsAndSpacesThatMatter) {
  EXPECT_THAT(gist_for({"-0.0\n", "1.25\n"}), HasSubstr("pattern"));
  EXPECT_THAT(gist_for({std::string(40, '7') + "\n", "12\n"}), HasSubstr("s[1] != '0'"));
  EXPECT_THAT(gist_for({"2 5\n #  #\n## # \n", "3 4\n#  #\n #  \n####\n"}),
              HasSubstr("string: \"# \", length: m"));
  EXPECT_THAT(gist_for({"1\n\n5\n", "7\n\n2\n"}), HasSubstr("blank"));
}

TEST(Spacing, IsMendedAsLittleAsWillDo) {
  const Schema schema =
      schema_in_brackets("[{a: 1..9, b: 1..9}, {s: {string: 'x ', length: 1..9}}]");
  const auto fault_in = [&](const std::string& text, const std::string& mended) {
    EXPECT_EQ(respaced(schema, text), mended);
    const Error fault = spacing_fault(text, mended, "t");
    return to_string(fault.where()) + " " + fault.message();
  };
  EXPECT_EQ(fault_in("1 2\nx  x", "1 2\nx  x\n"), "t:2 the last line has no line feed");
  EXPECT_EQ(fault_in("1 2 \nx  x\n", "1 2\nx  x\n"), "t:1 this line ends with a space");
  EXPECT_EQ(fault_in(" 1  2\nx\n", "1 2\nx\n"), "t:1 this line has a space too many");
  EXPECT_EQ(fault_in("1\t2\nx\n", "1 2\nx\n"), "t:1 this line has a tab where a space belongs");
  EXPECT_EQ(fault_in("1 2\nx\n\n\n", "1 2\nx\n"), "t:3 there are empty lines at the end");
  EXPECT_EQ(respaced(schema, "1\n2\nx\n"), std::nullopt);
  EXPECT_EQ(as_plain_text("Bj\xC3\xB6rn\t1\n"), "Bjjrn 1\n");
}

TEST(DraftedText, ALineOfTextAfterAWordIsALayoutLikeAnyOther) {
  Drafter drafter = drafter_of({"a3\n 1aaaaaaaaa5\n", "aa1a2\n7 7\n"});
  EXPECT_EQ(drafter.draft().value().text.find("No layout was found"), std::string::npos);
}

}  // namespace
}  // namespace judge::gen::drafting
