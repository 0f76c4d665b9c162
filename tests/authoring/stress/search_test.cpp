// The stress search and its shrinking, with a function in place of a program. No process starts.
#include "authoring/stress/search.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <mutex>
#include <set>
#include <sstream>

#include "package/load.hpp"
#include "tests/support/scratch.hpp"

namespace judge::authoring {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// The verdict that a program gets on the input "a b".
using Behaviour = std::function<Verdict(long a, long b)>;

Behaviour wrong_when(const std::function<bool(long, long)>& fails) {
  return [=](long a, long b) { return fails(a, b) ? Verdict::wa : Verdict::ac; };
}

class FakeStress : public testing::Test {
 protected:
  FakeStress() {
    scratch.write("sum/problem.yaml", "problem_format_version: 2025-09\nname: Sum\n");
    scratch.write("sum/submissions/accepted/never_built.c", "int main(void) {}\n");
    scratch.write("sum/data/sample/1.in", "12 30\n");
    scratch.write("sum/data/sample/1.ans", "42\n");
    scratch.write("sum/data/secret/odd.in", "777777 654321\n");
    scratch.write("sum/data/secret/odd.ans", "1432098\n");
    write_schema("0..1000000");
  }

  void write_schema(const std::string& range) {
    const std::string field = "{int: " + range + "}";
    scratch.write("sum/generators/input.yaml", "input:\n  - a: " + field + "\n    b: " + field);
  }

  StressResult stress(const Behaviour& behaviour, const StressOptions& options = {},
                      std::size_t jobs = 1) {
    const Problem problem = package::load_problem({.id = "sum", .path = scratch / "sum"}, {});
    Engine engine({}, {.jobs = jobs});
    StressPackage package(engine, problem);
    tried.clear();
    std::mutex mutex;
    const auto try_fake = [&](const std::string& input, const package::Test& /*settings*/,
                              const std::string* /*answer*/) {
      long a = -1;
      long b = -1;
      std::istringstream(input) >> a >> b;
      const std::lock_guard lock(mutex);
      tried.push_back(input);
      return Trial{.verdict = behaviour(a, b), .example = {.input = input}};
    };
    StressResult result;
    stress_contender(package, {try_fake, std::chrono::seconds(1)}, options, result);
    return result;
  }

  test::Scratch scratch;
  std::vector<std::string> tried;
};

TEST_F(FakeStress, ARightProgramGetsTheTestsFirstAndNoInputTwice) {
  const StressResult result = stress([](long, long) { return Verdict::ac; }, {.runs = 300});
  EXPECT_EQ(result.verdict, Verdict::ac);
  EXPECT_EQ(result.runs, 300U);
  EXPECT_FALSE(result.counterexample);
  ASSERT_EQ(tried.size(), 300U);
  EXPECT_EQ(tried[0], "12 30\n");
  EXPECT_EQ(tried[1], "777777 654321\n");
  EXPECT_EQ(std::set(tried.begin(), tried.end()).size(), tried.size());
}

TEST_F(FakeStress, AFailingTestIsShrunkToTheThreshold) {
  const StressResult result = stress(wrong_when([](long a, long) { return a >= 1234; }));
  EXPECT_EQ(result.verdict, Verdict::wa);
  EXPECT_EQ(result.runs, 2U);
  ASSERT_TRUE(result.counterexample);
  EXPECT_EQ(result.counterexample->input, "1234 0\n");
  EXPECT_EQ(result.counterexample->shrinking, Counterexample::Shrinking::finished);
  EXPECT_EQ(result.counterexample->origin.kind, Origin::Kind::test);
  EXPECT_EQ(result.counterexample->origin.name, "secret/odd");
}

TEST_F(FakeStress, WithoutTestsNoSecretInputIsTried) {
  const StressResult result =
      stress(wrong_when([](long a, long) { return a == 1000000; }), {.with_tests = false});
  ASSERT_TRUE(result.counterexample);
  EXPECT_EQ(result.counterexample->origin.kind, Origin::Kind::edge_case);
  EXPECT_THAT(tried, testing::Not(Contains("777777 654321\n")));
}

TEST_F(FakeStress, ShrinkingKeepsTheKindOfFailure) {
  const StressResult result = stress([](long a, long) {
    return a >= 5000 ? Verdict::rte : a >= 100 ? Verdict::wa : Verdict::ac;
  });
  EXPECT_EQ(result.verdict, Verdict::rte);
  EXPECT_EQ(result.counterexample.value().input, "5000 0\n");
}

TEST_F(FakeStress, AJudgeErrorThatShrinkingMeetsIsNotHidden) {
  const StressResult result = stress([](long a, long) {
    return a == 0 ? Verdict::je : a > 100 ? Verdict::wa : Verdict::ac;
  });
  EXPECT_EQ(result.verdict, Verdict::je);
}

TEST_F(FakeStress, TheResultIsTheSameForAnyNumberOfWorkers) {
  const Behaviour rare = wrong_when([](long a, long b) { return a > 50 && (a + b) % 97 == 13; });
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    const StressResult alone = stress(rare, {.seed = seed, .with_tests = false});
    const StressResult together = stress(rare, {.seed = seed, .with_tests = false}, 4);
    ASSERT_EQ(alone.verdict, Verdict::wa);
    EXPECT_EQ(together.runs, alone.runs);
    EXPECT_EQ(together.counterexample.value().input, alone.counterexample.value().input);
  }
}

TEST_F(FakeStress, AFailureThatDoesNotComeAgainIsCalledFlaky) {
  std::atomic<int> calls = 0;
  const StressResult result = stress(wrong_when([&](long, long) { return ++calls == 1; }));
  EXPECT_EQ(result.verdict, Verdict::wa);
  EXPECT_TRUE(result.counterexample.value().is_flaky);
  EXPECT_THAT(result.notes, Contains(HasSubstr("flaky")));
}

TEST_F(FakeStress, NoTimeForShrinkingLeavesTheInputAsItWas) {
  const StressResult result =
      stress(wrong_when([](long a, long) { return a > 100; }), {.shrink_time = Duration::zero()});
  EXPECT_EQ(result.counterexample.value().input, "777777 654321\n");
  EXPECT_EQ(result.counterexample.value().shrinking, Counterexample::Shrinking::none);
}

TEST_F(FakeStress, AnExhaustiveSearchTriesEveryInputAndThenTheWrittenTests) {
  write_schema("0..3");
  const StressResult passed =
      stress([](long, long) { return Verdict::ac; }, {.is_exhaustive = true});
  EXPECT_EQ(passed.verdict, Verdict::ac);
  EXPECT_EQ(passed.runs, 16U);

  const StressResult failed =
      stress(wrong_when([](long a, long) { return a == 12; }), {.is_exhaustive = true});
  EXPECT_EQ(failed.verdict, Verdict::wa);
  EXPECT_EQ(failed.counterexample.value().origin.name, "sample/1");
}

TEST_F(FakeStress, ASmallDomainEndsTheSearchEarlyAndSaysSo) {
  write_schema("0..1");
  const StressResult result = stress([](long, long) { return Verdict::ac; }, {.with_tests = false});
  EXPECT_EQ(result.runs, 4U);
  EXPECT_THAT(result.notes, Contains(HasSubstr("try --exhaustive")));
}

}  // namespace
}  // namespace judge::authoring
