#include "course/deadline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "course/penalties.hpp"

namespace judge::course {
namespace {

void read_late_rule(const Yaml& late, Deadline& deadline) {
  late.allow_keys({"per_day", "of", "max_days", "grace"});
  if (const Yaml share = late["per_day"]) deadline.per_day = read_percentage(share);
  if (const Yaml base = late["of"]) {
    deadline.of_score = to_lower(base.text()) == "score";
    if (!deadline.of_score && to_lower(base.text()) != "points") {
      base.fail("a penalty is a share of 'points' or of 'score'", "Write one of the two.");
    }
  }
  if (const Yaml days = late["max_days"]) {
    if (days.integer() < 0 || days.integer() > 9999) {
      days.fail(fmt::format("max_days cannot be {}", days.text()), "Write 0 to 9999.");
    }
    deadline.max_days = static_cast<int>(days.integer());
  }
  if (const Yaml grace = late["grace"]) {
    deadline.grace = std::chrono::ceil<std::chrono::seconds>(grace.duration());
  }
}

}  // namespace

int Deadline::days_late(Instant handed_in) const {
  if (handed_in <= due + grace) return 0;
  // Changes of the clocks move the count by a day at most, so the search starts one day short.
  const auto whole_days = std::chrono::floor<std::chrono::days>(handed_in - due).count();
  int days = std::max(static_cast<int>(whole_days) - 1, 1);
  while (zone.days_after(due, days) < handed_in) ++days;
  return days;
}

double Deadline::after_penalty(double score, double points, int days) const {
  if (max_days && days > *max_days) return 0;
  return std::max(0.0, score - per_day * days * (of_score ? score : points));
}

Zone read_zone(const Yaml& value) {
  const std::string& name = value.text();
  try {
    return Zone(name);
  } catch (const Error& error) {
    value.fail(error.message(), error.remedy());
  }
}

Instant read_time(const Yaml& value, const Zone& zone, TimeUse use) {
  const std::string& text = value.text();
  try {
    return parse_time(text, zone, use);
  } catch (const Error& error) {
    value.fail(error.message(), error.remedy());
  }
}

std::optional<Deadline> read_deadline(const Yaml& assignment) {
  const std::string key = assignment["due"] ? "due" : "closes";
  const Yaml due = assignment[key];
  const Yaml zone = assignment["timezone"];
  const Yaml late = assignment["late"];
  Deadline deadline;
  if (zone) deadline.zone = read_zone(zone);
  if (const Yaml site = assignment["site_timezone"]) deadline.site_zone = read_zone(site);
  if (!due) {
    if (late) late.fail("'late' needs a deadline", "Add one, such as 'due: 2026-10-31 20:00'.");
    return std::nullopt;
  }
  deadline.due = read_time(due, deadline.zone, TimeUse::deadline);
  if (!zone) {
    due.fail(fmt::format("'{}' needs a time zone", key),
             "Add one, such as 'timezone: America/New_York'.");
  }
  read_late_rule(late, deadline);
  return deadline;
}

}  // namespace judge::course
