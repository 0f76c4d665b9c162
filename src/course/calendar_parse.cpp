#include <fmt/core.h>

#include <optional>
#include <regex>
#include <span>
#include <utility>
#include <vector>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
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

/// Chinese, Japanese and Korean dates have their year first, and differ only in these.
constexpr std::pair<std::string_view, std::string_view> date_respellings[] = {
    {"\u00a0", " "},  {"\u202f", " "},   {"\u2212", "-"},  {"\u2013", "-"},  {"a.m.", "am"},
    {"p.m.", "pm"},   {"noon", "12:00"}, {"上午", " am "}, {"下午", " pm "}, {"午前", " am "},
    {"午後", " pm "}, {"오전", " am "},  {"오후", " pm "}};

/// The one entry that has a word which starts so.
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
  explicit TimeReader(std::string_view text) : written_(printable_line(shorten(text, 80))) {
    if (text.size() > 200) fail_unreadable();
    rest_ = to_lower(text);
    for (const auto& [from, to] : date_respellings) rest_ = replace_all(rest_, from, to);
  }

  Instant read(const Zone& zone, TimeUse use) {
    take_clock();
    take_words();
    const chrono::sys_days day = date();
    const chrono::seconds wall_clock = day.time_since_epoch() + time_of_day(use);
    return offset_ ? Instant(wall_clock - *offset_) : zone.when_clocks_show(wall_clock);
  }

 private:
  [[noreturn]] void fail(std::string_view fault, const std::string& remedy) const {
    throw Error(fmt::format("'{}' {}", written_, fault), remedy);
  }
  [[noreturn]] void fail_unreadable(std::string_view fault = "is not a date and time") const {
    fail(fault, "Write it like 2026-10-31 20:00.");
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
    half_of_day_ = found[6];
    if (found[7].matched || found[8].matched) {
      if (number(9) > 14 || number(10) > 59) fail_unreadable("has an offset that no zone has");
      offset_ = chrono::minutes((number(9) * 60 + number(10)) * (found[8] == "-" ? -1 : 1));
    }
    rest_ = found.prefix().str() + found[1].str() + " " + found.suffix().str();
  }

  void take_words() {
    static const std::regex part(R"(\d+|[^\d\s,./()-]+)");
    for (std::sregex_iterator next(rest_.begin(), rest_.end(), part), end; next != end; ++next) {
      const std::string word = next->str();
      if (is_digit(word[0])) {
        if (word.size() > 4) fail_unreadable();
        numbers_.push_back(word);
      } else {
        take_word(word);
      }
    }
  }

  void take_word(const std::string& word) {
    const bool is_east_asian = static_cast<unsigned char>(word[0]) >= 0xE3;
    if (is_east_asian || contains(split_words(filler_words), word)) return;
    if (word == "am" || word == "pm") {
      half_of_day_ = word;
    } else if (word == "midnight") {
      fail("could be the start or the end of that day", "Write 00:00 or 23:59.");
    } else if (const auto month = find_date_word(word, month_words); month && !month_) {
      month_ = *month + 1;
    } else if (const auto weekday = find_date_word(word, weekday_words)) {
      weekday_ = chrono::weekday(*weekday);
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
    if (weekday_ && *weekday_ != chrono::weekday(date)) {
      fail("names the wrong day of the week for its date", "Correct one of the two.");
    }
    return date;
  }

  chrono::seconds time_of_day(TimeUse use) const {
    if (!hour_ && use == TimeUse::hand_in) fail_unreadable("has no time of day");
    if (!hour_) return chrono::days(1) - chrono::seconds(1);
    int hour = *hour_;
    if (!half_of_day_.empty() && hour <= 12) hour = hour % 12 + (half_of_day_ == "pm" ? 12 : 0);
    const bool is_last_minute = use == TimeUse::deadline && hour == 23 && minute_ == 59;
    const int second = second_.value_or(is_last_minute ? 59 : 0);
    const chrono::seconds time(hour * 3600 + minute_ * 60 + second);
    if (minute_ > 59 || second > 59 || time > chrono::days(1) ||
        (half_of_day_ == "am" && hour > 12)) {
      fail_unreadable("has a time that no clock shows");
    }
    return time;
  }

  std::string written_;
  std::string rest_;
  std::vector<std::string> numbers_;
  std::optional<unsigned> month_;
  std::optional<chrono::weekday> weekday_;
  std::optional<int> hour_;
  int minute_ = 0;
  std::optional<int> second_;
  std::string half_of_day_;
  std::optional<chrono::minutes> offset_;
};

}  // namespace

Instant parse_time(std::string_view text, const Zone& zone, TimeUse use) {
  return TimeReader(text).read(zone, use);
}

}  // namespace judge::course
