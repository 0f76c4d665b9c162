#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
  /// A date alone means the start of that day.
  opening,
};

/// Reads a date and time as people and course sites write them. It is in `zone` unless it has an
/// offset. Throws an Error without a place if the text is no date, or could be two. No word is
/// passed over: one that is not understood is an error too.
Instant parse_time(std::string_view text, const Zone& zone, TimeUse use);

/// A time as a course site's program wrote it.
struct Timestamp {
  /// From 1970-01-01 00:00: in UTC for an instant, and otherwise on the site's own clock.
  std::chrono::seconds since_epoch{};
  /// False for a wall-clock time that names no zone, as in Blackboard's file names.
  bool is_instant = true;

  bool operator==(const Timestamp&) const = default;
};

/// "2026-10-31 20:00:00.5 -04:00", or with Z for the zone, or "2026-10-31-20-00-00" without one.
std::optional<Timestamp> parse_timestamp(std::string text);

/// A number of days, as a spreadsheet may save a time.
bool is_serial_time(const std::string& text);

/// Respells the times in one column of a sheet that parse_time could not read singly: serial
/// numbers, and dates such as 01/11/2026 where another cell shows whether the day comes first.
std::vector<std::string> with_plain_times(std::vector<std::string> cells);

}  // namespace judge::course
