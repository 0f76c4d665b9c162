#include <gmock/gmock.h>

#include "course/deadline.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

std::string in_new_york(const std::string& text, course::TimeUse use = course::TimeUse::deadline) {
  const course::Zone zone("America/New_York");
  return zone.show(course::parse_time(text, zone, use));
}

TEST(Calendar, ReadsDatesAsPeopleAndSitesWriteThem) {
  for (const char* text :
       {"2026-10-31 20:00", "2026-10-31T20:00:00", "2026/10/31 8pm", "31.10.2026 20:00",
        "10/31/2026 8:00 PM", "Oct 31, 2026 at 8 p.m.", "31st October 2026, 20:00",
        "31-Oct-2026 20h00", "Saturday, 31 October 2026, 8:00 PM",
        "Samstag, 31. Oktober 2026, 20:00", "sábado, 31 de octubre de 2026, 20:00",
        "2026年10月31日 星期六 下午8:00", "20:00 2026-10-31", "2026-11-01T00:00:00.000Z",
        "2026-11-01 05:30 +05:30", "2026-10-31 17:00:00 -0700"}) {
    EXPECT_EQ(in_new_york(text), "2026-10-31 20:00") << text;
  }
  EXPECT_EQ(in_new_york("2026-10-31"), "2026-10-31 23:59:59");
  EXPECT_EQ(in_new_york("2026-10-31 11:59pm"), "2026-10-31 23:59:59");
  EXPECT_EQ(in_new_york("2026-10-31 11:59pm", course::TimeUse::hand_in), "2026-10-31 23:59");
  EXPECT_EQ(in_new_york("2026-10-31 12:05 am"), "2026-10-31 00:05");
}

TEST(Calendar, RefusesWhatItWouldHaveToGuess) {
  const std::pair<std::string, std::string> mistakes[] = {
      {"01/02/2026 20:00", "2026-01-02 or 2026-02-01"},
      {"31/10/26", "four digits"},
      {"Oct 31 20:00", "four digits"},
      {"2026-02-30", "not a day"},
      {"2026-10-31 25:00", "no clock"},
      {"2026-10-31 20:00 EST", "'est'"},
      {"2026-10-31 midnight", "start or the end"},
      {"Friday 2026-10-31", "day of the week"},
      {"2026-10-31 20", "not a date"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(error_of([&] { in_new_york(mistake.first); }), testing::HasSubstr(mistake.second));
  }
  EXPECT_THAT(error_of([] { course::Zone("EST"); }), testing::HasSubstr("unknown time zone"));
  EXPECT_THAT(error_of([] { course::Zone("Berlin"); }), testing::HasSubstr("Europe/Berlin"));
  EXPECT_EQ(course::Zone("america/new york").name(), "America/New_York");
}

TEST(Calendar, LateDaysFollowTheClockThroughBothChanges) {
  const course::Zone zone("America/New_York");
  const auto days = [&](const char* due, const char* handed_in) {
    const course::Deadline deadline{course::parse_time(due, zone, course::TimeUse::deadline), zone};
    return deadline.days_late(course::parse_time(handed_in, zone, course::TimeUse::hand_in));
  };
  EXPECT_EQ(days("2026-10-31 20:00", "2026-10-31 20:00"), 0);
  EXPECT_EQ(days("2026-10-31 20:00", "2026-10-31 20:00:01"), 1);
  EXPECT_EQ(days("2026-10-31 20:00", "2026-11-01 20:00"), 1);
  EXPECT_EQ(days("2026-10-31 20:00", "2026-11-01 20:01"), 2);
  EXPECT_EQ(days("2026-03-07 20:00", "2026-03-08 20:30"), 2);
  EXPECT_EQ(days("2026-10-31 20:00", "2027-10-31 20:00"), 365);
}

}  // namespace
}  // namespace judge::test
