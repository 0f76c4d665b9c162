#include <fmt/core.h>

#include "tests/problems/bundled.hpp"

namespace judge::test::varlen {
namespace {

constexpr std::int64_t max_n = 1'000'000'000'000'000'000;

const BundledProblem& problem() {
  static const BundledProblem loaded("varlen");
  return loaded;
}

/// Writes N in base 128 from the high end, by division. The reference shifts from the low end.
std::string oracle(std::int64_t n) {
  std::int64_t place = 1;
  while (n / place >= 128) place *= 128;
  std::string bytes = fmt::format("{:02X}\n", n / place);
  while ((place /= 128) > 0) bytes.insert(0, fmt::format("{:02X} ", 128 + n / place % 128));
  return bytes;
}

TEST(Varlen, KnownValues) {
  const std::pair<std::int64_t, std::string> known[] = {
      {0, "00"},
      {127, "7F"},
      {128, "80 01"},
      {926, "9E 07"},
      {16383, "FF 7F"},
      {16384, "80 80 01"},
      {1LL << 32, "80 80 80 80 10"},
      {(1LL << 53) + 1, "81 80 80 80 80 80 80 10"},
      {(1LL << 56) - 1, "FF FF FF FF FF FF FF 7F"},
      {1LL << 56, "80 80 80 80 80 80 80 80 01"},
      {987'654'321'012'345'678, "CE 96 C8 A6 F4 CB B6 DA 0D"},
      {max_n, "80 80 90 BB BA D6 AD F0 0D"}};
  for (const auto& [n, bytes] : known) {
    EXPECT_TRUE(problem().solves(n, bytes + "\n"));
  }
}

TEST(Varlen, BoundsAndPowersOfTwo) {
  for (const std::int64_t n : edge_values(0, max_n)) {
    EXPECT_TRUE(problem().solves(n, oracle(n)));
  }
}

RC_GTEST_PROP(Varlen, TheReferenceAgreesWithTheOracleAndTheChecker, ()) {
  const std::int64_t n = *any_magnitude(0, max_n);
  RC_ASSERT(static_cast<bool>(problem().solves(n, oracle(n))));
}

RC_GTEST_PROP(Varlen, EveryCorruptionIsRejected, ()) {
  const std::int64_t n = *any_magnitude(0, max_n);
  problem().assert_rejects_corruptions(n, oracle(n));
}

TEST(Varlen, TheCheckerNamesEachRule) {
  const std::pair<const char*, const char*> wrong[] = {
      {"", "the output is empty"},
      {"9e 07", "byte 1 is '9e'"},
      {"9E 7", "byte 2 is '7'"},
      {"9E07", "byte 1 is '9E07'"},
      {"1E 07", "byte 1 is not the last, but its top bit is clear"},
      {"9E 87", "byte 2 is the last, but its top bit is set"},
      {"87 1E", "the bytes decode to 3847, not 926"},
      // 926 + 2^64 must not wrap around.
      {"9E 87 80 80 80 80 80 80 80 02", "the bytes decode to 2^63 or more, not 926"},
      {"9E 87 00", "byte 3 is a needless group of zeros"}};
  for (const auto& [output, message] : wrong) {
    EXPECT_THAT(problem().check(926, output), testing::StartsWith(message));
  }
}

TEST(Varlen, AnInputOutOfBoundsIsAJudgeError) {
  EXPECT_THAT(problem().check(max_n + 1, oracle(max_n + 1)), testing::StartsWith("JE"));
}

}  // namespace
}  // namespace judge::test::varlen
