#include "engine/unit/unit_report.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"

namespace judge::engine {
namespace {

/// "<" starts a record, "|" parts its fields and ">" ends it.
UnitReport report_of(const std::string& text) {
  return read_unit_report(
      replace_all(replace_all(replace_all(text, "<", "\036judge|"), "|", "\037"), ">", "\036"),
      "key");
}

TEST(UnitReport, PassesOnlyWithThePasswordAndNothingAgainstIt) {
  EXPECT_TRUE(report_of("<passed|key>").has_passed);
  for (const char* text : {"", "<passed>", "<passed|kex>", "passed|key", "<skipped|><passed|key>",
                           "<passed|key><failure|a.cpp|3|no>", "<error|||oops><passed|key>"}) {
    EXPECT_FALSE(report_of(text).has_passed) << text;
  }
}

TEST(UnitReport, KeepsWhatTheCodePrintedApart) {
  const UnitReport report = report_of("one<started|1500>two<failure|a.cpp|3|no>three");
  EXPECT_EQ(report.printed, "onetwothree");
  EXPECT_EQ(report.startup, std::chrono::microseconds(1500));
  ASSERT_EQ(report.failures.size(), 1);
  EXPECT_EQ(report.failures[0].line, 3);
}

TEST(UnitReport, AnUnfinishedRecordHidesNoFailure) {
  EXPECT_EQ(report_of("<case|x<failure|a.cpp|3|no>").failures.size(), 1);
}

TEST(UnitReport, CodeCannotClaimALongerStartUp) {
  EXPECT_EQ(report_of("<started|10><started|999999>").startup, std::chrono::microseconds(10));
}

TEST(UnitReport, QuotesALineOnlyFromTheFilesOfItsSide) {
  const package::UnitSide side{.name = "sample", .files = {{"a.cpp", "first\n  second\n"}}};
  EXPECT_EQ(describe_failures({{false, "./a.cpp", 2, "no"}}, side), "a.cpp, line 2: second\nno\n");
  EXPECT_EQ(describe_failures({{false, "b.cpp", 2, "no"}}, side), "no\n");
  EXPECT_EQ(describe_failures({{false, "a.cpp", 9, "no"}}, side), "no\n");
}

}  // namespace
}  // namespace judge::engine
