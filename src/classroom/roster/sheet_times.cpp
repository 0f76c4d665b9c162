#include "classroom/roster/sheet_times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <optional>

#include "base/units.hpp"
#include "course/calendar.hpp"

namespace judge::classroom {
namespace {

/// "01/11/2026 19:30" is 1, 11, "2026" and " 19:30".
struct YearLastDate {
  int first = 0;
  int second = 0;
  std::string year;
  std::string rest;
};

std::optional<YearLastDate> as_year_last_date(const std::string& text) {
  YearLastDate date;
  char year[5] = {};
  int used = 0;
  if (std::sscanf(text.c_str(), "%2d%*1[./-]%2d%*1[./-]%4[0-9]%n", &date.first, &date.second, year,
                  &used) != 3) {
    return std::nullopt;
  }
  date.year = year;
  date.rest = text.substr(static_cast<size_t>(used));
  return date.year.size() == 4 ? std::optional(date) : std::nullopt;
}

/// Spreadsheets count days from the end of 1899. A worksheet's times are whole minutes.
std::string time_of_serial(const std::string& text) {
  constexpr double days_to_1970 = 25'569;
  const double days = parse_number(text).value_or(0) - days_to_1970;
  return course::Zone().show(course::Instant(std::chrono::minutes(std::llround(days * 24 * 60))));
}

/// Fewer decimals may have been rounded across a deadline.
bool tells_the_minute(const std::string& text) {
  const size_t mark = text.find_last_of(".,");
  return is_serial_time(text) && mark != std::string::npos && text.size() - mark > 4;
}

}  // namespace

bool is_serial_time(const std::string& text) {
  // From 2009 to 2119.
  const double days = parse_number(text).value_or(0);
  return days >= 40'000 && days <= 80'000;
}

std::vector<std::string> with_plain_times(std::vector<std::string> cells) {
  const bool has_exact_serials = std::ranges::any_of(cells, tells_the_minute);
  bool day_leads = false;
  bool month_leads = false;
  for (const std::string& cell : cells) {
    if (const auto date = as_year_last_date(cell)) {
      day_leads = day_leads || date->first > 12;
      month_leads = month_leads || date->second > 12;
    }
  }
  for (std::string& cell : cells) {
    if (const auto date = as_year_last_date(cell); date && day_leads != month_leads) {
      cell = fmt::format("{}-{:02}-{:02}{}", date->year, day_leads ? date->second : date->first,
                         day_leads ? date->first : date->second, date->rest);
    } else if (has_exact_serials && is_serial_time(cell)) {
      cell = time_of_serial(cell);
    }
  }
  return cells;
}

}  // namespace judge::classroom
