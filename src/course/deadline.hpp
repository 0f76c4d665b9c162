#pragma once

#include <optional>

#include "base/yaml/yaml.hpp"
#include "course/calendar.hpp"

namespace judge::course {

/// When an assignment is due, and what lateness costs.
struct Deadline {
  Instant due;
  Zone zone = Zone();
  /// The zone of the times in a course site's files, if judge.yaml names one.
  std::optional<Zone> site_zone;
  /// The share that each day or part of a day costs, from 0 to 1.
  double per_day = 0;
  /// Whether that is a share of the student's score, and not of the problem's points.
  bool of_score = false;
  /// Work that is more than this many days late earns nothing.
  std::optional<int> max_days;
  /// Work that is late by no more than this counts as on time.
  std::chrono::seconds grace{};

  const Zone& site_clock() const { return site_zone ? *site_zone : zone; }
  bool has_penalty() const { return per_day > 0 || max_days; }
  /// Counts each day that has begun since the deadline. A day ends when the zone's clocks show the
  /// deadline's time again.
  int days_late(Instant handed_in) const;
  /// What is left of `score` on a problem that is worth `points`.
  double after_penalty(double score, double points, int days) const;
};

/// Reads the keys due, timezone, site_timezone and late of an assignment. Without `due`, the
/// assignment is due when it `closes`. Empty if it has neither key.
std::optional<Deadline> read_deadline(const Yaml& assignment);

Zone read_zone(const Yaml& value);

/// Parses the value with parse_time, and adds its place in the file to any error.
Instant read_time(const Yaml& value, const Zone& zone, TimeUse use);

}  // namespace judge::course
