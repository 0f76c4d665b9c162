#include <fmt/core.h>

#include "tests/problems/bundled.hpp"

namespace judge::test::truncbin {
namespace {

constexpr std::int64_t max_m = 10'000;

const BundledProblem& problem() {
  static const BundledProblem loaded("truncbin");
  return loaded;
}

/// Shares the numbers out between the two branches of a tree, with no n and no offset: the right
/// branch takes as many as fit in it once the left one is full to the depth above.
std::string oracle(std::int64_t m, const std::string& prefix = "") {
  if (m == 1) return prefix + "\n";
  std::int64_t half = 1;
  while (2 * half < m) half *= 2;
  const std::int64_t right = std::min(half, m - half / 2);
  return oracle(m - right, prefix + "0") + oracle(right, prefix + "1");
}

TEST(Truncbin, KnownValues) {
  EXPECT_TRUE(problem().solves(2, "0\n1\n"));
  EXPECT_TRUE(problem().solves(3, "0\n10\n11\n"));
  EXPECT_TRUE(problem().solves(6, "00\n01\n100\n101\n110\n111\n"));
  EXPECT_TRUE(problem().solves(8, "000\n001\n010\n011\n100\n101\n110\n111\n"));
}

TEST(Truncbin, BoundsAndPowersOfTwo) {
  for (const std::int64_t m : edge_values(2, max_m)) {
    EXPECT_TRUE(problem().solves(m, oracle(m)));
  }
}

RC_GTEST_PROP(Truncbin, TheReferenceAgreesWithTheOracleAndTheChecker, ()) {
  const std::int64_t m = *any_magnitude(2, max_m);
  RC_ASSERT(static_cast<bool>(problem().solves(m, oracle(m))));
}

RC_GTEST_PROP(Truncbin, EveryCorruptionIsRejected, ()) {
  const std::int64_t m = *any_magnitude(2, max_m);
  problem().assert_rejects_corruptions(m, oracle(m));
}

TEST(Truncbin, OfAllListsOfThreeShortCodesOnlyOneIsAccepted) {
  const char* const codes[] = {"0", "1", "00", "01", "10", "11"};
  std::vector<std::string> passed;
  for (const char* first : codes) {
    for (const char* second : codes) {
      for (const char* third : codes) {
        const std::string output = fmt::format("{} {} {}", first, second, third);
        if (problem().check(3, output) == accepted) passed.push_back(output);
      }
    }
  }
  EXPECT_THAT(passed, testing::ElementsAre("0 10 11"));
}

TEST(Truncbin, TheCheckerNamesEachRule) {
  const std::pair<const char*, const char*> wrong[] = {
      {"00 01 2 101 110 111", "the code of 2 is '2'"},
      {"", "expected 6 codes, found 0"},
      {"00 01 100 101 110 111 111", "expected 6 codes, found 7"},
      {"0 01 100 101 110 111", "the code of 0 has length 1, but n is 3"},
      {"000 001 010 011 10 11", "the code of 4, '10', is shorter than the one before, '011'"},
      {"01 00 100 101 110 111", "the code of 1, '00', does not come after '01'"},
      {"00 01 010 011 100 101", "the code of 2, '010', begins with the code of 1, '01'"},
      {"00 010 011 100 101 110", "the total length is 17, but 16 is possible"}};
  for (const auto& [output, message] : wrong) {
    EXPECT_THAT(problem().check(6, output), testing::StartsWith(message));
  }
  EXPECT_EQ(problem().check(4, "0 01 10 11"),
            "the code of 0 has length 1, but n is 2 (rule: a code has n bits when m = 2^n)");
}

}  // namespace
}  // namespace judge::test::truncbin
