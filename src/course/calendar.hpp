#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace judge::course {

using Instant = std::chrono::sys_seconds;

/// A zone of the time zone database. Nothing here depends on the machine's own zone.
class Zone {
 public:
  /// Takes any letter case, and spaces for underscores. Throws if there is no such zone.
  explicit Zone(std::string_view name = "UTC");

  const std::string& name() const { return name_; }
  /// When the zone's clocks show this, counted from 1970-01-01 00:00. A time that they show twice,
  /// or skip, is read by the clock from before the change.
  Instant when_clocks_show(std::chrono::seconds wall_clock) const;
  /// The same time on the clock, whatever the length of the days between.
  Instant days_after(Instant start, int days) const;
  /// "2026-10-31 20:00", with the seconds if there are any.
  std::string show(Instant instant) const;

 private:
  std::string name_;
};

enum class TimeUse {
  /// Needs a time of day.
  hand_in,
  /// A date alone, or 23:59, lasts to the end of that day.
  deadline,
};

/// Reads a date and time as people and course sites write them. It is in `zone` unless it has an
/// offset. Throws an Error without a place if the text is no date, or could be two.
Instant parse_time(std::string_view text, const Zone& zone, TimeUse use);

}  // namespace judge::course
