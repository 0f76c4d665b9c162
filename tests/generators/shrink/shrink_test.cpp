#include "generators/shrink/shrink.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "tests/generators/examples.hpp"
#include "tests/generators/shrink/shrink_targets.hpp"

namespace judge::gen {
namespace {

void expect_minimum(const ShrinkTarget& target, std::uint64_t seeds, size_t misses_allowed) {
  std::vector<std::string> misses;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const Shrunk shrunk =
        shrink(target.schema(), failing_input(target, seed), in_batches(target.fails));
    if (shrunk.input != target.minimum || !shrunk.is_finished) misses.push_back(shrunk.input);
  }
  EXPECT_THAT(misses, testing::SizeIs(testing::Le(misses_allowed))) << target.name;
}

TEST(Shrink, ReachesTheMinimumOnAtLeast19Of20Seeds) {
  for (const ShrinkTarget& target : shrink_targets()) expect_minimum(target, 20, 1);
}

TEST(Shrink, ReachesTheMinimumOfOtherKinds) {
  const auto sum_of = [](const Numbers& all, std::ptrdiff_t first) {
    return std::accumulate(all.begin() + first, all.end(), std::int64_t{0});
  };
  const std::vector<ShrinkTarget> targets{
      {"a signed sum outside 32 bits", "- n: 1..999\n- a: {int: -10^9..10^9, count: n}",
       [&](const Numbers& all) { return sum_of(all, 1) != static_cast<int>(sum_of(all, 1)); },
       "3\n147483648 1000000000 1000000000\n"},
      {"a sum over lines", "- n: 1..999\n- r: {repeat: n, lines: [x: 1..100]}",
       [&](const Numbers& all) { return sum_of(all, 1) >= 250; }, "3\n50\n100\n100\n"},
      {"a list that bounds the length of another",
       "- a: {int: 1..9, count: 1..99}\n- b: {int: 0..0, count: 1..len(a)}",
       [](const Numbers& all) { return std::ranges::count(all, 0) >= 2; }, "1 1\n0 0\n"},
      {"a remainder", "- x: 0..10^18",
       [](const Numbers& all) { return all[0] > 5000 && all[0] % 7 == 3; }, "5001\n"},
      {"neighbours", "- {a: 1..10^9, b: 1..10^9}",
       [](const Numbers& all) { return all[0] >= 100 && all[1] == all[0] + 1; }, "100 101\n"},
      {"a falling triple", "- n: 1..999\n- p: {permutation: n}", of_list([](const Numbers& p) {
         for (size_t i = 2; i < p.size(); ++i) {
           if (p[i - 2] > p[i - 1] && p[i - 1] > p[i]) return true;
         }
         return false;
       }),
       "3\n3 2 1\n"},
      {"a gap", "- n: 1..999\n- a: {int: 1..10^9, count: n, sorted: true, distinct: true}",
       of_list([](const Numbers& a) { return a.size() > 2 && a.back() - a.front() >= 50; }),
       "3\n1 2 51\n"},
      {"five values in all cases", capped_cases,
       [](const Numbers& all) { return static_cast<std::int64_t>(all.size()) - 1 - all[0] >= 5; },
       "1\n5\n1 1 1 1 1\n"},
      {"a cell away from the first row and column",
       "- {n: 1..30, m: 1..30}\n- g: {grid: 0..9, rows: n, columns: m}",
       [](const Numbers& all) {
         for (auto cell = all[1]; cell < all[0] * all[1]; ++cell) {
           if (cell % all[1] > 0 && all[static_cast<size_t>(cell) + 2] == 7) return true;
         }
         return false;
       },
       "2 2\n0 0\n0 7\n"},
      {"a deep vertex", "- n: 1..999\n- t: {tree: n, format: parents}",
       [](const Numbers& all) {
         Numbers depths{0, 0};
         for (size_t i = 1; i < all.size(); ++i) {
           depths.push_back(depths[static_cast<size_t>(all[i])] + 1);
         }
         return contains(depths, 3);
       },
       "4\n1 2 3\n"},
      {"a cycle in a connected graph",
       "- {n: 1..999, m: n-1..999}\n- g: {graph: n, edges: m, simple: true, connected: true}",
       has_cycle, "3 3\n1 2\n1 3\n2 3\n"},
      {"a query after an update", mixed_queries,
       [](const Numbers& all) {
         bool is_updated = false;
         for (size_t i = 2; i < all.size(); i += 3) {
           if (all[i] == 2 && is_updated) return true;
           is_updated = is_updated || (all[i] == 1 && all[i + 2] > 9);
         }
         return false;
       },
       "2 2\n1 1 10\n2 1 2\n"},
  };
  for (const ShrinkTarget& target : targets) expect_minimum(target, 4, 0);
}

BatchTest containing(const std::string& part) {
  return [part](const std::vector<std::string>& inputs) {
    std::vector<bool> answers;
    answers.reserve(inputs.size());
    for (const std::string& input : inputs)
      answers.push_back(input.find(part) != std::string::npos);
    return answers;
  };
}

TEST(Shrink, StartsFromAnyValidText) {
  const Schema schema =
      schema_of("- x: {real: 0..9, decimals: 2}\n- s: {string: a-z, length: 1..99}");
  EXPECT_EQ(shrink(schema, "1.5\nthequickbrownfox\n", containing("ck")).input, "0.00\nck\n");
  EXPECT_EQ(shrink(schema, "1.5\na\n", containing("1.5\n")).input, "1.5\na\n");
  EXPECT_THAT(test::error_of([&] { shrink(schema, "10\na\n", containing("")); }),
              testing::HasSubstr("x is 10.00, but must be at most 9"));
}

TEST(Shrink, GivesTheSameResultAtAnyBatchSizeAndTriesNothingTwice) {
  for (const ShrinkTarget& target : shrink_targets()) {
    const std::string input = failing_input(target, 1);
    for (const size_t budget : {size_t{17}, size_t{5000}}) {
      const Shrunk alone =
          shrink(target.schema(), input, in_batches(target.fails), {.most_runs = budget});
      std::set<std::string> tried;
      const BatchTest watched = [&](const std::vector<std::string>& inputs) {
        EXPECT_LE(inputs.size(), 7);
        for (const std::string& each : inputs) EXPECT_TRUE(tried.insert(each).second) << each;
        return in_batches(target.fails)(inputs);
      };
      const Shrunk batched =
          shrink(target.schema(), input, watched, {.batch = 7, .most_runs = budget});
      EXPECT_EQ(batched.input, alone.input) << target.name;
      EXPECT_EQ(batched.runs, alone.runs) << target.name;
      EXPECT_EQ(batched.is_finished, alone.is_finished) << target.name;
    }
  }
}

TEST(Shrink, StopsAtItsBudget) {
  const Schema schema = schema_of("- x: 0..10^18");
  const BatchTest large = in_batches([](const Numbers& all) { return all[0] > 12345; });
  const Shrunk few = shrink(schema, "999999999999\n", large, {.most_runs = 5});
  EXPECT_EQ(few.runs, 5);
  EXPECT_FALSE(few.is_finished);
  const Shrunk late = shrink(schema, "999999999999\n", large, {.most_time = Duration(0)});
  EXPECT_EQ(late.input, "999999999999\n");
  EXPECT_FALSE(late.is_finished);
}

TEST(StressInputs, AreTheEdgeCasesAndThenGrow) {
  const Schema schema = schema_of("- n: 1..3000\n- a: {int: 0..9, count: n}");
  const StressInputs inputs(schema, 7);
  const auto length_at = [&](size_t index) { return numbers_in(inputs.at(index).value())[0]; };
  EXPECT_EQ(inputs.at(0), "1\n0\n");
  EXPECT_EQ(length_at(inputs.edge_count() - 1), 3000);
  std::int64_t longest = 0;
  for (size_t i = 0; i < 500; ++i) {
    longest = std::max(longest, length_at(inputs.edge_count() + i));
    EXPECT_TRUE(i > 40 || longest <= 16) << i;
  }
  EXPECT_EQ(longest, 3000);
  EXPECT_EQ(StressInputs(schema, 7).at(300), inputs.at(300));
  EXPECT_NE(StressInputs(schema, 8).at(300), inputs.at(300));
}

}  // namespace
}  // namespace judge::gen
