// Reads every date that judge meets. cctz reads the fixed forms that programs write. People's forms
// are read here, because a library needs to be told the language and the order of the fields, and
// picks one reading where there are two.

#include <cctz/time_zone.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <regex>
#include <span>
#include <utility>
#include <vector>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/units.hpp"
#include "course/calendar.hpp"

namespace judge::course {
namespace {

namespace chrono = std::chrono;

// Moodle writes dates in the teacher's language. These are English, German, French, Spanish,
// Italian, Portuguese and Dutch.
constexpr std::string_view month_words[] = {
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mars marzo março maart",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro"};
constexpr std::string_view weekday_words[] = {
    "sunday sonntag dimanche domingo domenica zondag",
    "monday montag lundi lunes lunedì segunda maandag",
    "tuesday dienstag mardi martes martedì terça dinsdag",
    "wednesday mittwoch mercredi miércoles mercoledì quarta woensdag",
    "thursday donnerstag jeudi jueves giovedì quinta donderdag",
    "friday freitag vendredi viernes venerdì sexta vrijdag",
    "saturday samstag samedi sábado sabato zaterdag"};
constexpr std::string_view filler_words = "at on of the by t st nd rd th er de um uhr à às feira";

// Chinese, Japanese and Korean dates have no spaces between their words. Months are numbers there.
constexpr std::string_view unspaced_weekdays[] = {"星期日 星期天 周日 週日 日曜日 일요일 (日) (일)",
                                                  "星期一 周一 週一 月曜日 월요일 (一) (月) (월)",
                                                  "星期二 周二 週二 火曜日 화요일 (二) (火) (화)",
                                                  "星期三 周三 週三 水曜日 수요일 (三) (水) (수)",
                                                  "星期四 周四 週四 木曜日 목요일 (四) (木) (목)",
                                                  "星期五 周五 週五 金曜日 금요일 (五) (金) (금)",
                                                  "星期六 周六 週六 土曜日 토요일 (六) (土) (토)"};
constexpr std::string_view unspaced_fillers = "年 月 日 号 號 년 월 일 前 まで 까지";

/// Words for a part of the day, and the hours that it spans.
struct DayPeriod {
  std::string_view words;
  int first_hour;
  int last_hour;
};

// 晚上 (evening) stops before 12 o'clock, which could mean either the start or the end of the day.
constexpr DayPeriod day_periods[] = {{"am 上午 早上 凌晨 午前 오전", 0, 11},
                                     {"pm 下午 午後 오후", 12, 23},
                                     {"中午", 11, 13},
                                     {"晚上", 17, 23}};

constexpr std::pair<std::string_view, std::string_view> date_respellings[] = {
    {"\u00a0", " "}, {"\u202f", " "}, {"\u3000", " "},  {"\u2212", "-"}, {"\u2013", "-"},
    {"（", "("},     {"）", ")"},     {"，", ","},      {"、", ","},     {"：", ":"},
    {"a.m.", "am"},  {"p.m.", "pm"},  {"noon", "12:00"}};

/// The index of the entry that has a word starting with `word`, which needs at least three bytes.
/// Empty unless exactly one entry has.
std::optional<unsigned> find_date_word(const std::string& word,
                                       std::span<const std::string_view> entries) {
  std::optional<unsigned> found;
  for (unsigned index = 0; index < entries.size() && word.size() >= 3; ++index) {
    if ((" " + std::string(entries[index])).find(" " + word) == std::string::npos) continue;
    if (found) return std::nullopt;
    found = index;
  }
  return found;
}

class TimeReader {
 public:
  explicit TimeReader(std::string_view text) : written_(printable_line(text, 80)) {
    if (text.size() > 200) fail_unreadable();
    rest_ = to_lower(text);
    for (const auto& [from, to] : date_respellings) rest_ = replace_all(rest_, from, to);
    is_german_ = contains(split_words(rest_), "um") || contains(rest_, "uhr");
  }

  Instant read(const Zone& zone, TimeUse use) {
    take_unspaced_words();
    take_clock();
    take_words();
    const chrono::sys_days day = date();
    const chrono::seconds wall_clock = day.time_since_epoch() + time_of_day(use);
    if (may_be_a_span_) require_an_offset(zone, wall_clock);
    return offset_ ? Instant(wall_clock - *offset_) : zone.when_clocks_show(wall_clock);
  }

 private:
  [[noreturn]] void fail(std::string_view fault, const std::string& remedy) const {
    throw Error(fmt::format("'{}' {}", written_, fault), remedy);
  }
  [[noreturn]] void fail_unreadable(std::string_view fault = "is not a date and time") const {
    fail(fault, "Write it like 2026-10-31 20:00.");
  }

  /// "20:00-04:00" could be a span of time. It is read as a time with an offset only if, as a span,
  /// it would run backwards, and the offset is the zone's own.
  void require_an_offset(const Zone& zone, chrono::seconds wall_clock) const {
    const bool runs_backwards = -*offset_ < wall_clock % chrono::days(1) && periods_.empty();
    if (runs_backwards && Instant(wall_clock - *offset_) == zone.when_clocks_show(wall_clock))
      return;
    fail("could be a span of time, or a time with an offset",
         "Write one time, like 2026-10-31 20:00. An offset is written as in 20:00 UTC-04:00.");
  }

  /// Removes those of the words that are not in Latin letters, wherever they stand in the text.
  /// Returns whether any was there.
  bool take_any(std::string_view words) {
    const std::string before = rest_;
    for (const std::string& word : split_words(words)) {
      if (!is_ascii_letter(word[0])) rest_ = replace_all(rest_, word, " ");
    }
    return rest_ != before;
  }

  /// The fillers come last, because they are also parts of the longer words.
  void take_unspaced_words() {
    for (unsigned day = 0; day < 7; ++day) {
      if (take_any(unspaced_weekdays[day])) weekdays_.emplace_back(day);
    }
    for (const DayPeriod& period : day_periods) {
      if (take_any(period.words)) periods_.push_back(period);
    }
    take_any(unspaced_fillers);
  }

  void take_clock() {
    static const std::regex clock(
        R"((^|[^\d:])(\d\d?)(?:[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?|(?:\.(\d\d))?(?= ?(?:am|pm|uhr)\b)))"
        R"((?!\d) *(am\b|pm\b)? *(z\b|utc|gmt)? *(?:([+-])(\d\d?):?(\d\d)? *$)?)");
    std::smatch found;
    if (!std::regex_search(rest_, found, clock)) return;
    const auto number = [&](size_t part) { return found[part].matched ? stoi(found[part]) : 0; };
    hour_ = number(2);
    minute_ = number(3) + number(5);
    if (found[4].matched) second_ = number(4);
    if (found[6].matched) take_word(found[6]);
    if (found[7].matched || found[8].matched) {
      if (number(9) > 14 || number(10) > 59) fail_unreadable("has an offset that no zone has");
      offset_ = chrono::minutes((number(9) * 60 + number(10)) * (found[8] == "-" ? -1 : 1));
    }
    // A dash may also mark a span of time. It surely starts an offset if the time follows a T or
    // has seconds, if a space or a zone comes before the dash, or if the offset has no colon, as in
    // -0400.
    may_be_a_span_ = found[8] == "-" && !found[7].matched && found[8].first[-1] != ' ' &&
                     found[1] != "t" && !second_ &&
                     !(found[10].matched && found[9].second == found[10].first);
    rest_ = found.prefix().str() + found[1].str() + " " + found.suffix().str();
  }

  void take_words() {
    static const std::regex part(R"(\d+|[^\d\s,./()-]+)");
    std::vector<std::string> two_faced;
    for (std::sregex_iterator next(rest_.begin(), rest_.end(), part), end; next != end; ++next) {
      const std::string word = next->str();
      if (is_digit(word[0])) {
        if (word.size() > 4) fail_unreadable();
        numbers_.push_back(word);
      } else if (find_date_word(word, month_words) && find_date_word(word, weekday_words)) {
        two_faced.push_back(word);
      } else {
        take_word(word);
      }
    }
    // "mar" is March only if nothing else gives the month. Otherwise it is Tuesday.
    for (const std::string& word : two_faced) {
      if (numbers_.size() == 3) {
        weekdays_.emplace_back(find_date_word(word, weekday_words).value_or(0));
      } else {
        take_word(word);
      }
    }
  }

  void take_word(const std::string& word) {
    if (contains(split_words(filler_words), word)) return;
    if (word == "am" && is_german_) return;
    if (word == "am" || word == "pm") {
      periods_.push_back(day_periods[word == "am" ? 0 : 1]);
    } else if (word == "midnight") {
      fail("could be the start or the end of that day", "Write 00:00 or 23:59.");
    } else if (const auto month = find_date_word(word, month_words); month && !month_) {
      month_ = *month + 1;
    } else if (const auto weekday = find_date_word(word, weekday_words)) {
      weekdays_.emplace_back(*weekday);
    } else {
      fail(fmt::format("has '{}' in it, which judge cannot read", printable_line(word)),
           "Write it like 2026-10-31 20:00. The zone is the assignment's 'timezone'.");
    }
  }

  chrono::sys_days date() const {
    const size_t wanted = month_ ? 2 : 3;
    if (numbers_.empty() || numbers_.size() > wanted) fail_unreadable();
    const bool year_leads = numbers_.front().size() == 4;
    if (numbers_.size() < wanted || (!year_leads && numbers_.back().size() != 4)) {
      fail_unreadable("needs a day, a month and a year of four digits");
    }
    const int year = stoi(year_leads ? numbers_.front() : numbers_.back());
    const auto number = [&](size_t index) {
      return static_cast<unsigned>(stoi(numbers_[index + (year_leads ? 1 : 0)]));
    };
    unsigned month = month_ ? *month_ : number(0);
    unsigned day = number(month_ ? 0 : 1);
    if (!month_ && !year_leads) {
      if (month != day && month <= 12 && day <= 12 && month > 0 && day > 0) {
        fail("is ambiguous: the day or the month could come first",
             fmt::format("Write {0}-{1:02}-{2:02} or {0}-{2:02}-{1:02}: year, month, day.", year,
                         month, day));
      }
      if (month > 12) std::swap(month, day);
    }
    const chrono::year_month_day date{chrono::year(year), chrono::month(month), chrono::day(day)};
    if (month > 12 || day > 31 || year < 1970 || !date.ok()) {
      fail_unreadable("is not a day of the calendar");
    }
    if (std::ranges::count(weekdays_, chrono::weekday(date)) != std::ssize(weekdays_)) {
      fail("names the wrong day of the week for its date", "Correct one of the two.");
    }
    return date;
  }

  chrono::seconds time_of_day(TimeUse use) const {
    if (!hour_ && (use == TimeUse::hand_in || !periods_.empty())) {
      fail_unreadable("has no time of day");
    }
    if (!hour_ && use == TimeUse::opening) return {};
    if (!hour_) return chrono::days(1) - chrono::seconds(1);
    int hour = *hour_;
    for (const DayPeriod& period : periods_) {
      if (*hour_ <= 12) hour = *hour_ % 12 + (*hour_ % 12 < period.first_hour ? 12 : 0);
    }
    const auto is_outside = [&](const DayPeriod& period) {
      return hour < period.first_hour || hour > period.last_hour;
    };
    const bool is_last_minute = use == TimeUse::deadline && hour == 23 && minute_ == 59;
    const int second = second_.value_or(is_last_minute ? 59 : 0);
    const chrono::seconds time(hour * 3600 + minute_ * 60 + second);
    if (minute_ > 59 || second > 59 || time > chrono::days(1) ||
        std::ranges::any_of(periods_, is_outside)) {
      fail_unreadable("has a time that no clock shows");
    }
    return time;
  }

  std::string written_;
  std::string rest_;
  /// In a German date, "am" means "on the" and not the morning.
  bool is_german_ = false;
  std::vector<std::string> numbers_;
  std::optional<unsigned> month_;
  std::vector<chrono::weekday> weekdays_;
  std::optional<int> hour_;
  int minute_ = 0;
  std::optional<int> second_;
  std::vector<DayPeriod> periods_;
  std::optional<chrono::minutes> offset_;
  /// Whether the offset could also be the end of a span of time, as in "08:00-10:00".
  bool may_be_a_span_ = false;
};

/// Spreadsheets count days from the end of 1899. A worksheet's times are whole minutes.
std::string time_of_serial(const std::string& text) {
  constexpr double days_to_1970 = 25'569;
  const double days = parse_number(text).value_or(0) - days_to_1970;
  return Zone().show(Instant(chrono::minutes(std::llround(days * 24 * 60))));
}

/// Whether a serial number has at least four decimals. One with fewer may have been rounded across
/// a deadline.
bool tells_the_minute(const std::string& text) {
  const size_t mark = text.find_last_of(".,");
  return is_serial_time(text) && mark != std::string::npos && text.size() - mark > 4;
}

}  // namespace

Instant parse_time(std::string_view text, const Zone& zone, TimeUse use) {
  return TimeReader(text).read(zone, use);
}

std::optional<Timestamp> parse_timestamp(std::string text) {
  // Sites differ in the marks between the numbers.
  constexpr std::string_view shape = "0000-00-00 00:00:00";
  for (size_t at = 0; at < shape.size(); ++at) {
    if (at == text.size() || is_digit(shape[at]) != is_digit(text[at])) return std::nullopt;
    if (!is_digit(shape[at])) text[at] = shape[at];
  }
  for (const std::string zone : {"", " %Ez", " UTC"}) {
    Instant instant;
    if (cctz::parse("%Y-%m-%d %H:%M:%E*S" + zone, text, cctz::utc_time_zone(), &instant)) {
      return Timestamp{instant.time_since_epoch(), !zone.empty()};
    }
  }
  return std::nullopt;
}

bool is_serial_time(const std::string& text) {
  // Only numbers that stand for the years 2009 to 2119 are taken for times.
  const double days = parse_number(text).value_or(0);
  return days >= 40'000 && days <= 80'000;
}

std::vector<std::string> with_plain_times(std::vector<std::string> cells) {
  static const std::regex year_last(R"(^(\d\d?)[./-](\d\d?)[./-](\d{4}))");
  const bool has_exact_serials = std::ranges::any_of(cells, tells_the_minute);
  bool day_leads = false;
  bool month_leads = false;
  for (const std::string& cell : cells) {
    if (std::smatch date; std::regex_search(cell, date, year_last)) {
      day_leads = day_leads || stoi(date[1]) > 12;
      month_leads = month_leads || stoi(date[2]) > 12;
    }
  }
  for (std::string& cell : cells) {
    if (has_exact_serials && is_serial_time(cell)) {
      cell = time_of_serial(cell);
    } else if (day_leads != month_leads) {
      cell = std::regex_replace(cell, year_last, day_leads ? "$3-$2-$1" : "$3-$1-$2");
    }
  }
  return cells;
}

}  // namespace judge::course
