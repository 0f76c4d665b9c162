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

TEST(Calendar, AWordThatIsAMonthAndAWeekdayIsWhicheverTheDateLacks) {
  for (const char* text : {"mar 3 nov 2026 20:00", "mar., 3 de noviembre de 2026, 20:00",
                           "3 nov 2026 (mar) 20:00", "mar 2026-11-03 20:00"}) {
    EXPECT_EQ(in_new_york(text), "2026-11-03 20:00") << text;
  }
  for (const char* text : {"mar 3 2026 20:00", "mar 3 mar 2026 20:00", "Tue 3 Mar 2026 20:00"})
    EXPECT_EQ(in_new_york(text), "2026-03-03 20:00") << text;
  EXPECT_EQ(in_new_york("maa 2 nov 2026 20:00"), "2026-11-02 20:00");
  EXPECT_THAT(error_of([] { in_new_york("mar 4 nov 2026"); }),
              testing::HasSubstr("day of the week"));
}

TEST(Calendar, ASpanOfTimeIsNoOffset) {
  for (const std::string span :
       {"08:00-10:00", "8:00–10:00", "8h00-10", "8pm-10:00", "11:00-1:00", "22:00-02:00"}) {
    EXPECT_THAT(error_of([&] { in_new_york("2026-10-31 " + span); }),
                testing::HasSubstr("span of time"))
        << span;
  }
  for (const char* text :
       {"2026-10-31T08:00-10:00", "2026-10-31 08:00:00-10:00", "2026-10-31 08:00 -10:00",
        "2026-10-31 08:00-1000", "2026-10-31 08:00 UTC-10:00", "2026-10-31 14:00-04:00"}) {
    EXPECT_EQ(in_new_york(text), "2026-10-31 14:00") << text;
  }
}

TEST(Calendar, NoWordOfADateIsPassedOver) {
  for (const char* text : {"2026年10月31日 晚上8:00", "2026年10月31日（周六）晚上20：00前",
                           "2026年 10月 31日(土曜日) 20:00", "2026年10月31日(土) 午後8:00",
                           "2026년 10월 31일 토요일 오후 8:00", "토요일, 31 10월 2026, 8:00 PM"}) {
    EXPECT_EQ(in_new_york(text), "2026-10-31 20:00") << text;
  }
  EXPECT_EQ(in_new_york("am 31.10.2026 um 12:30"), "2026-10-31 12:30");
  EXPECT_EQ(in_new_york("2026年10月31日 中午12:30"), "2026-10-31 12:30");
  EXPECT_EQ(in_new_york("2026年10月31日 中午11:30"), "2026-10-31 11:30");
  EXPECT_EQ(in_new_york("2026年10月31日 凌晨12:30"), "2026-10-31 00:30");
  const std::pair<std::string, std::string> mistakes[] = {
      {"2026年10月31日 深夜1:00", "'深夜'"},
      {"2026年10月31日 20:00 北京时间", "'北京时间'"},
      {"2026年10月31日 晚上12:00", "no clock"},
      {"2026年10月31日 星期五 20:00", "day of the week"},
      {"Friday Saturday 2026-10-31", "day of the week"},
      {"2026年10月31日 上午 8:00 pm", "no clock"},
      {"2026年10月31日 下午", "no time of day"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(error_of([&] { in_new_york(mistake.first); }), testing::HasSubstr(mistake.second));
  }
}

TEST(Calendar, ASitesTimestampIsAnInstantOnlyWithAZone) {
  const auto read = [](const char* text) -> std::string {
    const std::optional<course::Timestamp> stamp = course::parse_timestamp(text);
    if (!stamp) return "no time";
    return course::Zone().show(course::Instant(stamp->since_epoch)) +
           (stamp->is_instant ? " UTC" : "");
  };
  EXPECT_EQ(read("2026-10-31-20-00-05"), "2026-10-31 20:00:05");
  for (const char* text : {"2026-10-31 20:00:00.999999999 -04:00", "2026-10-31T20:00:00-0400",
                           "2026-11-01 00:00:00.5 Z", "2026-11-01 00:00:00 UTC"}) {
    EXPECT_EQ(read(text), "2026-11-01 00:00 UTC") << text;
  }
  for (const char* text : {"", "2026-10-31 20:00", "2026-02-30 20:00:00", "2026-10-31 24:00:00",
                           "2026-10-31 20:00:00 EST"}) {
    EXPECT_EQ(read(text), "no time") << text;
  }
}

TEST(Calendar, AColumnShowsWhatOneCellCannot) {
  const auto first_of = [](std::vector<std::string> cells) {
    return in_new_york(course::with_plain_times(std::move(cells))[0], course::TimeUse::hand_in);
  };
  EXPECT_EQ(first_of({"01/11/2026 19:30", "-", "31/10/2026 08:00"}), "2026-11-01 19:30");
  EXPECT_EQ(first_of({"1/11/2026 7:30 PM", "10/31/2026 08:00"}), "2026-01-11 19:30");
  EXPECT_EQ(first_of({"46327.8125"}), "2026-11-01 19:30");
  EXPECT_THAT(error_of([&] {
                first_of({"01/11/2026 19:30", "31/10/2026", "10/31/2026"});
              }),
              testing::HasSubstr("ambiguous"));
  EXPECT_THAT(course::with_plain_times({"46327.81"}), testing::ElementsAre("46327.81"));
}

TEST(Calendar, AnOpeningWithoutATimeIsTheStartOfItsDay) {
  EXPECT_EQ(in_new_york("2026-10-31", course::TimeUse::opening), "2026-10-31 00:00");
  EXPECT_EQ(in_new_york("2026-10-31 23:59", course::TimeUse::opening), "2026-10-31 23:59");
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
