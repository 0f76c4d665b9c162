#pragma once

#include <optional>

#include "base/yaml/yaml.hpp"
#include "course/calendar.hpp"

namespace judge::course {

/// When an assignment is due, and what lateness costs.
struct Deadline {
  Instant due;
  Zone zone = Zone();
  /// That of the times in a course site's files, if judge.yaml names one.
  std::optional<Zone> site_zone;
  /// The share that each day or part of a day costs, from 0 to 1.
  double per_day = 0;
  /// Whether that is a share of the student's score, and not of the problem's points.
  bool of_score = false;
  /// Work that is later than this earns nothing.
  std::optional<int> max_days;
  /// Work that is no later than this is on time.
  std::chrono::seconds grace{};

  const Zone& site_clock() const { return site_zone ? *site_zone : zone; }
  bool has_penalty() const { return per_day > 0 || max_days; }
  /// Each day ends when the zone's clocks show the deadline's time again.
  int days_late(Instant handed_in) const;
  /// What is left of `score` on a problem that is worth `points`.
  double after_penalty(double score, double points, int days) const;
};

/// From the keys due, timezone, site_timezone and late of an assignment. Without `due`, it is due
/// when it `closes`. Empty if it has neither.
std::optional<Deadline> read_deadline(const Yaml& assignment);

Zone read_zone(const Yaml& value);

/// As parse_time, with the value's place in any error.
Instant read_time(const Yaml& value, const Zone& zone, TimeUse use);

}  // namespace judge::course
