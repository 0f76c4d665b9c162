#include "course/calendar.hpp"

#include <cctz/time_zone.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"

namespace judge::course {
namespace {

/// The Area/City names of the time zone database, from the folder in which cctz looks.
std::vector<std::string> zone_names() {
  const char* chosen = std::getenv("TZDIR");
  const fs::path folder = chosen != nullptr && *chosen != '\0' ? chosen : "/usr/share/zoneinfo";
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : fs::recursive_directory_iterator(folder, ignored)) {
    std::string name = entry.path().lexically_relative(folder).string();
    if (contains(name, '/') && name[0] >= 'A' && name[0] <= 'Z' && entry.is_regular_file(ignored)) {
      names.push_back(std::move(name));
    }
  }
  std::ranges::sort(names);
  return names;
}

/// The database's name for a zone. Abbreviations are refused, because the zone "EST" has no summer
/// time, although people who write it usually mean one that has.
std::string find_zone(std::string_view written) {
  const std::string wanted = to_lower(replace_all(trim(written), " ", "_"));
  if (wanted == "utc") return "UTC";
  const std::vector<std::string> names = zone_names();
  if (names.empty()) throw Error("this machine has no time zones", "Install the package tzdata.");
  std::string remedy = did_you_mean(written, names);
  if (remedy.empty()) {
    remedy = "Name an area and a city, such as America/New_York or Asia/Shanghai, or write UTC.";
  }
  for (const std::string& name : names) {
    if (to_lower(name) == wanted) return name;
    if (!name.starts_with("Etc/") && to_lower(name).ends_with("/" + wanted)) {
      remedy = fmt::format("Did you mean '{}'?", name);
    }
  }
  throw Error(fmt::format("unknown time zone '{}'", printable_line(written, 60)), remedy);
}

/// Loading a zone again is cheap, because cctz keeps every zone that it has read.
cctz::time_zone load_zone(const std::string& name) {
  cctz::time_zone zone;
  if (cctz::load_time_zone(name, &zone)) return zone;
  throw Error(fmt::format("cannot read the time zone '{}'", name), "Install tzdata again.");
}

}  // namespace

Zone::Zone(std::string_view name) : name_(find_zone(name)) { load_zone(name_); }

Instant Zone::when_clocks_show(std::chrono::seconds wall_clock) const {
  return load_zone(name_).lookup(cctz::civil_second() + wall_clock.count()).pre;
}

Instant Zone::days_after(Instant start, int days) const {
  if (days == 0) return start;
  const cctz::time_zone zone = load_zone(name_);
  const std::chrono::seconds later = std::chrono::days(days);
  const auto found = zone.lookup(cctz::convert(start, zone) + later.count());
  // Where the clocks show that time twice, the student has until the second.
  return std::max(found.pre, found.post);
}

std::string Zone::show(Instant instant) const {
  const cctz::time_zone zone = load_zone(name_);
  const bool has_seconds = cctz::convert(instant, zone).second() != 0;
  return cctz::format(has_seconds ? "%Y-%m-%d %H:%M:%S" : "%Y-%m-%d %H:%M", instant, zone);
}

}  // namespace judge::course
