// Each worst-case shape against the solution that it is for, with steps counted in place of time.

#include "generators/draw/worst_case/worst_case.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sstream>

#include "base/strings.hpp"
#include "generators/recipe/cases.hpp"
#include "tests/generators/draw/slow_programs.hpp"
#include "tests/generators/examples.hpp"

namespace judge::gen {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Generated {
  std::string input;
  std::vector<std::string> notes;
};

Generated generate(const std::string& lines, const std::string& options) {
  const Recipe recipe =
      Recipe::parse("cases: [{random: 1, " + options + "}]", "tests.yaml", schema_of(lines));
  CaseStream stream(recipe);
  std::string input = stream.next().value_or(Case{}).input;
  return {std::move(input), stream.notes()};
}

/// An input in a shape that works on this schema.
std::string shaped(const std::string& lines, const std::string& shape) {
  const Generated made = generate(lines, "size: max, shape: " + shape);
  EXPECT_THAT(made.notes, IsEmpty()) << lines;
  return made.input;
}

slow::Numbers integers_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<slow::Number>(stream), {}};
}

/// Expects the steps in the shape to be that many times those on uniform values.
void expect_slower(size_t times, const std::string& lines, const std::string& shape,
                   const auto& steps_on) {
  const size_t usual = steps_on(shaped(lines, "uniform"));
  EXPECT_GT(steps_on(shaped(lines, shape)), times * usual) << shape << " in " << lines;
}

void expect_slower_graph(size_t times, const std::string& sizes, const std::string& options,
                         const std::string& shape, size_t (*solve)(const slow::Graph&)) {
  const std::string lines =
      fmt::format("- {{{}}}\n- roads: {{graph: n, edges: m, {}}}", sizes, options);
  const bool is_directed = contains(options, "directed");
  const auto steps_on = [&](const std::string& input) {
    const slow::Numbers numbers = integers_of(input);
    slow::Graph graph(numbers[0]);
    for (size_t i = 2; i < numbers.size(); i += 3) {
      graph[numbers[i] - 1].emplace_back(numbers[i + 1] - 1, numbers[i + 2]);
      if (!is_directed) graph[numbers[i + 1] - 1].emplace_back(numbers[i] - 1, numbers[i + 2]);
    }
    // A search of a random graph may end early, so each is charged for reading it too.
    return numbers[1] + solve(graph);
  };
  expect_slower(times, lines, shape, steps_on);
}

TEST(WorstCase, SlowsSpfaAndDijkstraOnEveryKindOfGraph) {
  for (const auto& [shape, solve] :
       {std::pair("anti-spfa", &slow::spfa), std::pair("anti-dijkstra", &slow::dijkstra)}) {
    for (const char* options :
         {"weight: 1..10^9, simple: true, connected: true", "weight: 0..10^4, directed: true",
          "weight: 1..10^6, directed: true, acyclic: true, simple: true, connected: true"}) {
      expect_slower_graph(25, "n: 1500, m: 3000", options, shape, solve);
    }
    expect_slower_graph(15, "n: 1500, m: 1500", "weight: 1..10^9", shape, solve);
    expect_slower_graph(10, "n: 1000, m: 8000", "weight: 1..10^9, simple: true", shape, solve);
  }
  expect_slower_graph(15, "n: 1500, m: 3000", "weight: 1..10", "anti-spfa", slow::spfa);
}

TEST(WorstCase, AGridSlowsASearchThatMarksVerticesLate) {
  expect_slower_graph(50, "n: 900, m: 1740", "weight: 1, simple: true, connected: true", "grid",
                      slow::late_marking_search);
}

TEST(WorstCase, AGridIsSquareWithTheFirstAndLastVerticesInCorners) {
  std::map<slow::Number, int> degrees;
  for (const slow::Number vertex : integers_of(shaped("- g: {graph: 25, edges: 40}", "grid"))) {
    ++degrees[vertex];
  }
  EXPECT_EQ(degrees[1], 2);
  EXPECT_EQ(degrees[25], 2);
  EXPECT_EQ(std::ranges::count_if(degrees, [](const auto& each) { return each.second == 4; }), 9);
}

TEST(WorstCase, MakesNoNegativeCycle) {
  const std::string lines = "- g: {graph: 600, edges: 1500, weight: -1000..1000, directed: true}";
  EXPECT_THAT(shaped(lines, "anti-spfa"), testing::Not(HasSubstr("-")));
}

TEST(WorstCase, SlowsEveryUsualQuicksort) {
  using enum slow::Choice;
  using enum slow::Scheme;
  constexpr size_t count = 2500;
  const auto expect_quadratic = [](const std::string& field, const std::string& shape, size_t part,
                                   std::initializer_list<slow::Choice> choices) {
    const slow::Numbers hard = integers_of(shaped(field, shape));
    const slow::Numbers usual = integers_of(shaped(field, "uniform"));
    for (const slow::Choice choice : choices) {
      for (const slow::Scheme scheme :
           {lomuto, lomuto_from_start, crossing, returning_j, holes, copying}) {
        if (choice == ordered_median && scheme == copying) continue;
        SCOPED_TRACE(
            fmt::format("{} {} {}", shape, static_cast<int>(choice), static_cast<int>(scheme)));
        EXPECT_GT(slow::Quicksort(choice, scheme)(hard), count * count / part);
        EXPECT_LT(slow::Quicksort(choice, scheme)(usual), count * 25);
      }
    }
  };
  expect_quadratic("- a: {permutation: 2500}", "anti-quicksort", 36,
                   {first, last, middle, median, ordered_median});
  expect_quadratic("- a: {int: -10^9..10^9, count: 2500, distinct: true}", "anti-quicksort-median",
                   15, {median, ordered_median});
  expect_quadratic("- r: {repeat: 2500, lines: [x: 1..10^4]}", "anti-quicksort-middle", 5,
                   {middle});
}

TEST(WorstCase, MakesKeysCollideInAnUnorderedSet) {
  const auto steps_on = [](const std::string& input) {
    return slow::unordered_set(integers_of(input));
  };
  for (const char* lines :
       {"- a: {int: 1..10^9, count: 2000}",
        "- a: {int: -10^18..10^18, count: 2000, distinct: true}",
        "- a: {int: 0..10^5, count: 2000}", "- r: {repeat: 2000, lines: [x: 1..10^9]}",
        "- r: {repeat: 2000, distinct: true, lines: [x: 1..10^9]}"}) {
    expect_slower(50, lines, "anti-unordered-map", steps_on);
  }
}

TEST(WorstCase, GivesQueriesTheKeysThatWereAdded) {
  const std::string lines =
      "- r: {repeat: 4000, one_of: [{type: 1, x: 1..10^9}, {type: 2, y: 1..10^9}]}";
  expect_slower(100, lines, "anti-unordered-map", [](const std::string& input) {
    const slow::Numbers numbers = integers_of(input);
    std::unordered_set<slow::Number> table{0};
    size_t steps = 0;
    for (size_t i = 0; i < numbers.size(); i += 2) {
      if (numbers[i] == 1) table.insert(numbers[i + 1]);
      if (numbers[i] == 2) steps += table.bucket_size(table.bucket(numbers[i + 1]));
    }
    return steps;
  });
}

TEST(WorstCase, APeriodicPatternMatchesItsTextAgainAndAgain) {
  expect_slower(40, "- s: {string: a-z, length: 2000}\n- p: {string: a-z, length: 500}", "periodic",
                [](const std::string& input) {
                  const std::vector<std::string> words = split_words(input);
                  return slow::naive_search(words[0], words[1]);
                });
}

TEST(WorstCase, AFibonacciWordSlowsTheSortingOfSuffixes) {
  expect_slower(30, "- s: {string: ab, length: 2000}", "fibonacci", slow::suffix_sort);
  EXPECT_EQ(shaped("- s: {string: ab, length: 13}", "fibonacci"), "abaababaabaab\n");
  EXPECT_EQ(shaped("- a: {int: 0..1, count: 10}", "fibonacci"), "0 1 0 0 1 0 1 0 0 1\n");
}

TEST(WorstCase, AThueMorseWordCollidesInEveryOddBase) {
  const std::string lines = "- s: {string: a-z, length: 2048}";
  for (const std::uint64_t base : {31, 131, 1'000'000'007}) {
    EXPECT_TRUE(slow::hash_collides(shaped(lines, "thue-morse"), base));
    EXPECT_FALSE(slow::hash_collides(shaped(lines, "uniform"), base));
  }
}

TEST(WorstCase, TakesTheFullSizeInAsManyRoundsAsACapAllows) {
  const std::string lines =
      "- t: 1..100\n- r:\n    repeat: t\n    lines:\n"
      "    - n: {int: 1..50, max_sum: 150}\n    - s: {string: ab, length: n}";
  const Generated made = generate(lines, "shape: fibonacci");
  EXPECT_THAT(made.input, testing::MatchesRegex("3\n(50\nabaab[ab]{45}\n){3}"));
  EXPECT_THAT(made.notes, IsEmpty());
}

TEST(WorstCase, IsValidAtEverySmallSize) {
  std::vector<std::string> fields;
  for (const char* rules : {"simple: true", "simple: true, connected: true", "loops: false",
                            "simple: true, directed: true", "parallel_edges: false, from: 0",
                            "directed: true, acyclic: true, connected: true"}) {
    fields.push_back(fmt::format("g: {{graph: n, edges: m, weight: -1..m, {}}}", rules));
    fields.push_back(fmt::format("g: {{graph: n, edges: m, weight: 1..10^9, {}}}", rules));
  }
  for (const char* rules : {"1..m+1", "-m-1..-1", "-n..n, distinct: true", "0..10^30"}) {
    fields.push_back(fmt::format("a: {{int: {}, count: n}}", rules));
  }
  for (const std::string& field : fields) {
    const Schema schema = schema_of("- {n: 1..14, m: 0..40}\n- " + field);
    for (const std::string& name : shape_names()) {
      const Shape shape = shape_named(name).value_or(Shape::any);
      if (!is_worst_case(shape) || misfit(shape, schema.model().nodes.back(), schema.model()))
        continue;
      const Style style{.shapes{{"", shape}}};
      for (std::uint64_t seed = 0; seed < 30; ++seed) {
        // This reads the input, which fails unless it is valid.
        EXPECT_NO_THROW(harmless_shapes(schema, style, draw(schema, seed, style))) << field << name;
      }
    }
  }
}

TEST(WorstCase, IsRefusedWhereItCanNeverWork) {
  const std::vector<std::array<std::string, 3>> cases{
      {"g: {graph: 9, edges: 20}", "anti-spfa", "g has no weights"},
      {"g: {graph: 9, edges: 20, weight: 1}", "anti-dijkstra", "g has only one possible weight"},
      {"g: {tree: 9}", "grid", "g is not a graph"},
      {"n: 1..9", "grid", "the schema has no graph"},
      {"n: 1..9", "periodic", "the schema has no array, string or repeat"},
      {"n: 1..9", "{n: periodic}", "n is not an array"},
      {"n: 1..9", "{m: periodic}", "the schema has no field 'm'"},
      {"a: {int: 1..9, count: 9, sorted: true}", "anti-quicksort", "a must be sorted"},
      {"a: {permutation: 9}", "anti-unordered-map", "a is a permutation"},
      {"a: {real: 0..1, count: 9}", "anti-unordered-map", "a does not hold integers"},
      {"a: {int: 1..99, count: 9, distinct: true}", "anti-python-dict", "a must be distinct"},
      {"s: {string: ab, length: 9}", "anti-quicksort", "s does not hold numbers"},
      {"s: {string: a, length: 9}", "fibonacci", "s has only one possible value"},
      {"s: {brackets: \"()\", length: 8}", "periodic", "s must be balanced"},
      {"a: {int: 1..9, count: 9}", "anti-hash", "write anti-unordered-map"}};
  for (const auto& each : cases) {
    EXPECT_THAT(test::error_of([&] { generate("- " + each[0], "shape: " + each[1]); }),
                HasSubstr(each[2]));
  }
}

TEST(WorstCase, HasANoteWhereTheInputBluntsIt) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"g: {graph: 1000, edges: 1000, weight: 1..10^9, connected: true}", "anti-spfa"},
      {"g: {graph: 1000, edges: 1000, connected: true}", "grid"},
      {"g: {graph: 1000, edges: 2000, weight: 1..10}", "anti-dijkstra"},
      {"g: {graph: 1000, edges: 2000, weight: -10^9..-1}", "anti-dijkstra"},
      {"g: {graph: 600, edges: 1500, weight: -10^9..0}", "anti-spfa"},
      {"a: {int: 1..100, count: 5000}", "anti-quicksort"},
      {"a: {int: 1..10^9, count: 5000, max_sum: 10^5}", "anti-quicksort"},
      {"a: {int: 1..100, count: 5000}", "anti-unordered-map"},
      {"a: {int: 1..100, count: 5000}", "anti-python-dict"},
      {"s: {string: ab, length: 2000}", "thue-morse"},
      {"s: {string: ab, length: 20, require: \"s[1] == 'b'\"}", "fibonacci"}};
  for (const auto& [field, shape] : cases) {
    EXPECT_THAT(generate("- " + field, "shape: " + shape).notes,
                ElementsAre(HasSubstr("the shape " + shape + " has too little effect")))
        << field;
  }
  EXPECT_THAT(generate("- a: {int: -10^9..1, count: 5000}", "shape: anti-unordered-map").notes,
              IsEmpty());
  const std::string two = "- s: {string: ab, length: 2048}\n- p: {string: ab, length: 5}";
  EXPECT_THAT(generate(two, "shape: thue-morse").notes, IsEmpty());
  EXPECT_THAT(generate(two, "shape: {s: thue-morse, p: thue-morse}").notes,
              ElementsAre(HasSubstr("too little effect on p")));
}

}  // namespace
}  // namespace judge::gen
