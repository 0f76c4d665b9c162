#include <bit>
#include <bitset>
#include <numeric>

#include "tests/problems/bundled.hpp"

namespace judge::test::buckets {
namespace {

constexpr std::int64_t max_q = 20'000;
using Capacities = std::vector<std::int64_t>;

const BundledProblem& problem() {
  static const BundledProblem loaded("buckets");
  return loaded;
}

std::string line_of(const Capacities& capacities) {
  std::string line;
  for (const std::int64_t capacity : capacities) line += std::to_string(capacity) + " ";
  line.back() = '\n';
  return line;
}

/// Works down from Q: all buckets but the largest must measure Q / 2. The reference works up.
Capacities oracle(std::int64_t q) {
  if (q == 1) return {1};
  Capacities set = oracle(q / 2);
  set.push_back(std::max(set.back() + 1, std::accumulate(set.begin(), set.end(), q, std::minus())));
  return set;
}

/// Extends `set` by `more` buckets in every way, in dictionary order, until its subset sums cover
/// 1 to Q. It knows nothing but the statement.
bool search(Capacities& set, size_t more, std::bitset<64> sums, std::int64_t q) {
  const std::int64_t first_gap = std::countr_one(sums.to_ullong());
  if (more == 0) return first_gap > q;
  // Buckets above the first gap can never fill it.
  for (std::int64_t next = set.empty() ? 1 : set.back() + 1; next <= first_gap; ++next) {
    set.push_back(next);
    if (search(set, more - 1, sums | sums << static_cast<size_t>(next), q)) return true;
    set.pop_back();
  }
  return false;
}

TEST(Buckets, KnownValues) {
  const std::pair<std::int64_t, std::string> known[] = {
      {1, "1"},
      {2, "1 2"},
      {3, "1 2"},
      {4, "1 2 3"},
      {7, "1 2 4"},
      {8, "1 2 3 4"},
      {12, "1 2 3 6"},
      {13, "1 2 3 7"},
      {15, "1 2 4 8"},
      {16, "1 2 3 4 6"},
      {100, "1 2 3 6 13 25 50"},
      {16384, "1 2 3 4 6 16 32 64 128 256 512 1024 2048 4096 8192"},
      {20000, "1 2 3 4 9 20 39 78 156 313 625 1250 2500 5000 10000"}};
  for (const auto& [q, capacities] : known) {
    EXPECT_TRUE(problem().solves(q, capacities + "\n"));
  }
}

TEST(Buckets, SmallValuesAgreeWithExhaustiveSearch) {
  for (std::int64_t q = 1; q < 64; ++q) {
    Capacities set;
    size_t count = 1;
    while (!search(set, count, 1, q)) ++count;
    EXPECT_TRUE(problem().solves(q, line_of(set)));
  }
}

TEST(Buckets, BoundsAndPowersOfTwo) {
  for (const std::int64_t q : edge_values(1, max_q)) {
    EXPECT_TRUE(problem().solves(q, line_of(oracle(q))));
  }
}

RC_GTEST_PROP(Buckets, TheReferenceAgreesWithTheOracleAndTheChecker, ()) {
  const std::int64_t q = *any_magnitude(1, max_q);
  RC_ASSERT(static_cast<bool>(problem().solves(q, line_of(oracle(q)))));
}

RC_GTEST_PROP(Buckets, EveryCorruptionIsRejected, ()) {
  const std::int64_t q = *any_magnitude(1, max_q);
  problem().assert_rejects_corruptions(q, line_of(oracle(q)));
}

TEST(Buckets, OfAllSetsOfCapacitiesUpToEightOnlyOneIsAccepted) {
  std::vector<Capacities> passed;
  for (int members = 1; members < 256; ++members) {
    Capacities set;
    for (int capacity = 1; capacity <= 8; ++capacity) {
      if ((members >> (capacity - 1) & 1) != 0) set.push_back(capacity);
    }
    if (problem().check(12, line_of(set)) == accepted) passed.push_back(set);
  }
  EXPECT_THAT(passed, testing::ElementsAre(Capacities{1, 2, 3, 6}));
}

TEST(Buckets, TheCheckerNamesEachRule) {
  const std::pair<const char*, const char*> wrong[] = {
      {"", "expected a capacity (an integer), but the output is empty"},
      {"0 1 2 3 6", "line 1, token 1: expected a capacity (at least 1), found '0'"},
      {"1 2 3 06", "line 1, token 4: expected a capacity (an integer with no leading zero)"},
      {"1 1 4 6", "capacity 2 is 1, but the one before is 1"},
      {"1 3 2 6", "capacity 3 is 2, but the one before is 3"},
      {"2 3 4 5", "amount 1 cannot be measured"},
      {"1 2 3 5", "amount 12 cannot be measured"},
      {"1 2 3 9223372036854775807", "amount 7 cannot be measured"},
      {"1 2 3 4 5", "the number of buckets is 5, but 4 is possible"},
      {"1 2 4 5", "position 3 holds 4, but a set with 3 there works too"},
      {"1 2 3 7", "position 4 holds 7, but a set with 6 there works too"}};
  for (const auto& [output, message] : wrong) {
    EXPECT_THAT(problem().check(12, output), testing::StartsWith(message));
  }
}

}  // namespace
}  // namespace judge::test::buckets
