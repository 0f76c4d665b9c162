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
  /// The instant at which the zone's clocks show this time, which is counted from 1970-01-01 00:00.
  /// If a change of the clocks repeats or skips the time, the offset from before the change
  /// applies.
  Instant when_clocks_show(std::chrono::seconds wall_clock) const;
  /// The instant `days` later at which the clocks show the same time, even if they changed in
  /// between.
  Instant days_after(Instant start, int days) const;
  /// "2026-10-31 20:00", with the seconds if there are any.
  std::string show(Instant instant) const;

 private:
  std::string name_;
};

enum class TimeUse {
  /// The text must have a time of day.
  hand_in,
  /// A date alone, or 23:59, lasts to the end of that day.
  deadline,
  /// A date alone means the start of that day.
  opening,
};

/// Reads a date and time as people and course sites write them. It is in `zone` unless it has an
/// offset. Throws an Error without a location if the text is no date, could be either of two dates,
/// or has a word that is not understood.
Instant parse_time(std::string_view text, const Zone& zone, TimeUse use);

/// A time as a course site's program wrote it.
struct Timestamp {
  /// Counted from 1970-01-01 00:00, in UTC if `is_instant`, and otherwise on the site's own clock.
  std::chrono::seconds since_epoch{};
  /// False for a wall-clock time that names no zone, as in Blackboard's file names.
  bool is_instant = true;

  bool operator==(const Timestamp&) const = default;
};

/// Reads "2026-10-31 20:00:00.5 -04:00", the same with Z for the offset, or a time without a zone
/// such as "2026-10-31-20-00-00".
std::optional<Timestamp> parse_timestamp(std::string text);

/// Whether the text is a serial number: a count of days, which is how spreadsheets may save a time.
bool is_serial_time(const std::string& text);

/// Takes one column of a sheet, and rewrites the times that parse_time could not read on their own.
/// These are serial numbers, and dates such as 01/11/2026 if another cell shows whether the day
/// comes first.
std::vector<std::string> with_plain_times(std::vector<std::string> cells);

}  // namespace judge::course
