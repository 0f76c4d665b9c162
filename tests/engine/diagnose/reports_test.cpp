// Reading the instruments' reports, without running any.
#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "engine/diagnose/diagnosis.hpp"
#include "engine/diagnose/spin.hpp"
#include "sandbox/pipes.hpp"

namespace judge::engine {
namespace {

using testing::HasSubstr;
using testing::Not;

class Reports : public testing::Test {
 protected:
  Fault fault_in_report(std::string_view report) const {
    return first_fault(read_traces(report, sources));
  }

  Fault spin_in_report(std::string_view report, bool is_idle = false) const {
    return find_spin(read_traces(report, sources), is_idle);
  }

  const Language language{};
  const Sources sources{.language = &language,
                        .files = {{"a.c", R"(int step(int i) {
  for (int k = 0; k < 3; ++k)
    v[i] += step(k);
  return grid[i][i];
}
int main() {
  while (n) {
    for (int i = 0; i < n; ++i)
      step(i);
    scanf("%d", &n);
  }
})"},
                                  {"driver.c", "\n\n\n"}},
                        .included = {"driver.c"}};
};

TEST_F(Reports, ThePlaceIsTheInnermostOfTheStudents) {
  const Fault fault = fault_in_report(
      "a.c:3:5: runtime error: index 1 out of bounds for type 'int [1]'\n"
      "at /usr/include/own/a.c:1\nat /own/driver.c:2\nat /own/a.c:99\nat /own/a.c:0\n"
      "at /own/./a.c:3\nat /own/a.c:9\n");
  EXPECT_EQ(fault.kind, "out-of-bounds");
  EXPECT_EQ(fault.place.line, 3);
  EXPECT_THAT(fault.message, HasSubstr("index 1 of `v`, which has 1 element."));
}

TEST_F(Reports, AreReadAlikeWhereverTheirMiddleIsDropped) {
  const std::string sample = "judge: sample 2\n" +
                             join(std::vector<std::string>(6, "at /own/a.c:3\n"), "") +
                             "at /own/a.c:10\n";
  const std::string whole = join(std::vector<std::string>(8, sample), "") + "judge: done\n";
  for (size_t head = 2 * sample.size(); head < 3 * sample.size(); ++head) {
    for (size_t tail = 2 * sample.size(); tail < 3 * sample.size(); tail += 13) {
      std::string report = whole;
      sandbox::drop_middle(report, head, tail);
      ASSERT_EQ(fault_in_report(report).kind, "") << report;
      const Fault spin = spin_in_report(report);
      ASSERT_EQ(spin.kind, "slow-recursion") << report;
      ASSERT_EQ(spin.place.line, 3) << report;
    }
  }
}

TEST_F(Reports, AnArrayIsNamedOnlyWhereThereIsNoDoubt) {
  EXPECT_THAT(
      fault_in_report("runtime error: index 7 out of bounds for type 'int [7]'\nat /own/a.c:4\n")
          .message,
      HasSubstr("index 7 of an array that has 7 elements"));
}

TEST_F(Reports, ThePatternInFreshMemoryIsNeverQuotedAsAValue) {
  const Fault fault = fault_in_report(
      "runtime error: signed integer overflow: -16843010 * 200 cannot be represented in type "
      "'int'\nat /own/a.c:3\n");
  EXPECT_EQ(fault.kind, "uninitialised");
  EXPECT_THAT(fault.message, Not(HasSubstr("16843010")));
}

TEST_F(Reports, AHarmlessReportIsPassedOver) {
  const std::string harmless = "runtime error: left shift of negative value -1\nat /own/a.c:2\n";
  EXPECT_FALSE(fault_in_report(harmless));
  EXPECT_EQ(
      fault_in_report(harmless + "runtime error: division by zero\nat /own/a.c:4\n").place.line, 4);
}

TEST_F(Reports, ALeakOfAnySizeIsAFaultButOnlyALargeOneExplainsALackOfMemory) {
  const auto leak = [&](const std::string& bytes) {
    return read_traces("==7== " + bytes +
                           " bytes in 2 blocks are definitely lost in loss record 1 of 1\n"
                           "==7==    at 0x48: malloc (in /usr/libexec/valgrind/x.so)\n"
                           "==7==    by 0x40: main (/own/a.c:7)\n",
                       sources);
  };
  EXPECT_EQ(first_fault(leak("2")).kind, "leak");
  EXPECT_FALSE(first_fault(without_small_leaks(leak("999,999"))));
  EXPECT_FALSE(first_fault(without_small_leaks(leak("32 (16 direct, 16 indirect)"))));
  EXPECT_EQ(
      first_fault(without_small_leaks(leak("5,000,000 (16 direct, 4,999,984 indirect)"))).kind,
      "leak");
}

TEST_F(Reports, TheOriginOfAnUnsetValueCountsOnlyIfSomethingDependsOnIt) {
  const auto used_by = [&](const std::string& use) {
    return fault_in_report("==7== " + use +
                           "\n==7==    at 0x48: main (/own/driver.c:2)\n"
                           "==7==  Uninitialised value was created by a stack allocation\n"
                           "==7==    at 0x40: step (/own/a.c:1)\n");
  };
  EXPECT_EQ(used_by("Conditional jump or move depends on uninitialised value(s)").place.line, 1);
  // As with the padding of a struct that is written to a file.
  EXPECT_FALSE(used_by("Syscall param write(buf) points to uninitialised byte(s)"));
}

TEST_F(Reports, AStackIsCutToAFewCalls) {
  std::string report = "judge: sample 1\n";
  for (int call = 0; call < 1000; ++call) report += "at /own/a.c:3\n";
  EXPECT_EQ(read_traces(report, sources).at(0).places.size(), 64);
}

TEST_F(Reports, AnExceptionsTextStaysText) {
  EXPECT_THAT(fault_in_report("judge: Odd: {name} \x1b[2J\nat /own/a.c:3\n").message,
              HasSubstr("raises Odd: {name} \\x1B[2J."));
}

TEST_F(Reports, TheLoopToBlameIsTheSmallestThatHoldsAllThatWasSeen) {
  const std::string in_step = "judge: sample 90\nat /own/a.c:2\nat /own/a.c:9\n";
  const std::string returning = "judge: sample 5\nat /own/a.c:4\nat /own/a.c:9\n";
  const std::string reading = "judge: sample 5\nat /own/a.c:10\n";
  EXPECT_EQ(spin_in_report(in_step + "judge: done").place.line, 2);
  EXPECT_EQ(spin_in_report(in_step + returning + "judge: done").place.line, 8);
  const Fault outer = spin_in_report(in_step + reading + "judge: done");
  EXPECT_EQ(outer.kind, "endless-loop");
  EXPECT_EQ(outer.place.line, 7);

  const Fault waiting = spin_in_report(in_step + reading + "judge: the input has ended");
  EXPECT_EQ(waiting.kind, "waiting-for-input");
  EXPECT_EQ(waiting.place.line, 10);
  EXPECT_EQ(spin_in_report(in_step + "judge: the input has ended").kind, "endless-loop");
  EXPECT_EQ(spin_in_report(reading + "judge: done", true).kind, "waiting-for-input");
}

TEST_F(Reports, SamplesOutsideEveryLoopAndCutOnesGiveNothing) {
  EXPECT_FALSE(spin_in_report("judge: sample 9\nat /own/a.c:4\njudge: done"));
  EXPECT_FALSE(spin_in_report("judge: sample 9\nat /own/a.c:2\n[…]\n"));
}

TEST_F(Reports, ARecursionIsNotTakenForTheLoopInsideIt) {
  const Fault fault = spin_in_report(
      "judge: sample 9\nat /own/a.c:2\nat /own/a.c:3\nat /own/a.c:9\n"
      "judge: sample 9\nat /own/a.c:3\nat /own/a.c:3\nat /own/a.c:3\nat /own/a.c:3\nat /own/a.c:9\n"
      "judge: done");
  EXPECT_EQ(fault.kind, "slow-recursion");
  EXPECT_EQ(fault.place.line, 3);
}

TEST(ForStudent, ASecretDiagnosisKeepsOnlyItsKindAndPlace) {
  Diagnosis found{"exception", "a.py", 3, "f(x)", "secret/huge", "It raises KeyError: 42."};
  EXPECT_EQ(for_student(found).message, found.message);
  found.is_secret = true;
  const Diagnosis shown = for_student(found);
  EXPECT_EQ(shown.test, "");
  EXPECT_EQ(shown.line, 3);
  EXPECT_EQ(shown.message, fault_of_kind("exception", {}).message);
}

}  // namespace
}  // namespace judge::engine
