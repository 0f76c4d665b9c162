#include "classroom/roster/worksheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "base/units.hpp"
#include "classroom/roster/names.hpp"
#include "course/calendar.hpp"

namespace judge::classroom {
namespace {

using Column = std::optional<size_t>;

bool holds_a_year(const std::string& text) {
  const auto is_a_digit = [](char c, bool /*wanted*/) { return is_digit(c); };
  return std::search_n(text.begin(), text.end(), 4, true, is_a_digit) != text.end();
}

bool is_time_cell(const std::string& text) {
  return text == "-" || contains(text, ':') || course::is_serial_time(text) ||
         (holds_a_year(text) && !parse_sheet_number(text));
}

/// The columns of times after the maximum grade. The first says when the work was last changed, and
/// the second when its grade was.
std::vector<size_t> columns_of_times(const Roster& roster) {
  const size_t width = roster.titles().cells.size();
  std::vector<size_t> times;
  for (size_t column = worksheet_maximum_column(roster).value_or(width); column < width; ++column) {
    if (roster.every_cell(column, is_time_cell)) times.push_back(column);
  }
  return times;
}

/// Without an English header, the status is the last column of words before the grades, unless the
/// teams or the markers follow it.
Column status_column(const Roster& roster) {
  if (const Column column = roster.column_titled("status")) return column;
  const auto is_words = [](const std::string& text) {
    return !plain_key(text).empty() && !is_time_cell(text.substr(0, text.find(" -")));
  };
  const auto has_one_part = [](const std::string& text) { return !contains(text, " - "); };
  Column last;
  const size_t maximum = worksheet_maximum_column(roster).value_or(0);
  for (size_t column = 1; column + 1 < maximum; ++column) {
    if (contains(roster.identity_columns, column) || !roster.every_cell(column, is_words)) continue;
    if (!last || roster.every_cell(*last, has_one_part)) last = column;
  }
  return last;
}

/// If anyone has dates of their own, three columns follow the status: from, due and cut-off.
Column due_column(const Roster& roster, Column status) {
  if (const Column column = roster.column_titled("duedate")) return column;
  if (!status || *status + 4 >= worksheet_maximum_column(roster).value_or(0)) return std::nullopt;
  const auto is_date = [](const std::string& text) { return text.empty() || is_time_cell(text); };
  for (size_t column = *status + 1; column <= *status + 3; ++column) {
    if (!roster.every_cell(column, is_date)) return std::nullopt;
  }
  return *status + 2;
}

Column changeable_column(const Roster& roster, Column time) {
  if (const Column column = roster.column_titled("gradecanbechanged")) return column;
  const Column maximum = worksheet_maximum_column(roster);
  return time && maximum && *time > *maximum + 1 ? Column(*time - 1) : std::nullopt;
}

constexpr std::string_view summary_mark = " [judge ";

std::string summary_ending(std::string_view text) {
  return fmt::format("{}{}]", summary_mark,
                     sha256(join(plain_words(text), " ")).hex().substr(0, 6));
}

/// In a language that we do not know, the rarer of two answers is taken for No.
bool says_no(const std::string& answer, const std::vector<std::string>& usual_answers) {
  const auto is_among = [&](std::string_view words) {
    return contains(plain_words(words), plain_key(answer));
  };
  if (is_among("no nein non nee não nej nei ei nie ne nem nu hayır нет ні 否 いいえ 아니오 아니요 "
               "false")) {
    return true;
  }
  return !answer.empty() && !is_among("yes ja oui sí sim tak ano da да 是 はい 예 true") &&
         usual_answers != std::vector{answer};
}

std::vector<std::string> status_parts(const std::string& text) {
  return split(replace_all(join(split_words(text), " "), " - ", "\n"), '\n');
}

/// "1 day 3 hours late". Moodle names the largest unit and the next, and leaves out a 0.
std::optional<WorksheetStatus::Lateness> read_lateness(const std::string& part) {
  constexpr std::pair<std::string_view, int> units[] = {
      {"year", 365 * 86'400}, {"day", 86'400}, {"hour", 3'600}, {"min", 60}, {"sec", 1}, {"", 1}};
  const std::vector<std::string> words = split_words(to_lower(part));
  if (words.size() < 3 || words.size() % 2 == 0 || words.back() != "late") return std::nullopt;
  std::chrono::seconds least{};
  std::chrono::seconds precision{};
  for (size_t at = 0; at + 1 < words.size(); at += 2) {
    const auto count = parse_integer(words[at]);
    const auto* unit = std::ranges::find_if(
        units, [&](const auto& each) { return words[at + 1].starts_with(each.first); });
    if (!count || *count < 0 || *count > 999 || unit->first.empty()) return std::nullopt;
    least += std::chrono::seconds(*count * unit->second);
    if (at == 0) precision = std::chrono::seconds(std::next(unit)->second);
  }
  return WorksheetStatus::Lateness{least, least + precision - std::chrono::seconds(1)};
}

/// What follows the words and their colon.
std::string date_in(const std::string& part) {
  const std::string text = replace_all(part, "：", ":");
  return std::string(trim(text.substr(text.find(':') + 1)));
}

}  // namespace

std::optional<std::size_t> worksheet_maximum_column(const Roster& worksheet) {
  const size_t width = worksheet.titles().cells.size();
  if (const auto column = worksheet.column_titled("maximumgrade")) return column;
  // In every language, the column has the same number in each row and follows the grades. The first
  // such column is taken, since what students typed may look the same further on.
  const auto is_grade = [](const std::string& text) {
    return text.empty() || text == "-" || parse_sheet_number(text);
  };
  const auto is_maximum = [&](size_t column) {
    const std::string most = worksheet.cell(worksheet.people.front(), column);
    return parse_sheet_number(most) > 0 && worksheet.every_cell(column - 1, is_grade) &&
           worksheet.every_cell(column, [&](const std::string& text) { return text == most; });
  };
  for (size_t column = 2; column < width; ++column) {
    if (is_maximum(column)) return is_maximum(column + 1) ? column + 1 : column;
  }
  return std::nullopt;
}

std::optional<std::size_t> worksheet_time_column(const Roster& roster) {
  if (roster.site != Layout::moodle) return std::nullopt;
  if (const auto column = roster.column_titled("lastmodifiedsubmission")) return column;
  const std::vector<size_t> times = columns_of_times(roster);
  return times.size() >= 2 ? std::optional(times.front()) : std::nullopt;
}

std::optional<std::size_t> worksheet_comment_column(const Roster& roster) {
  if (roster.site != Layout::moodle) return std::nullopt;
  if (const Column column = roster.column_titled("feedbackcomments")) return column;
  if (roster.column_titled("maximumgrade")) return std::nullopt;
  const std::vector<size_t> times = columns_of_times(roster);
  if (times.size() < 2 || times[1] + 1 == roster.titles().cells.size()) return std::nullopt;
  return times[1] + 1;
}

std::string as_own_summary(const std::string& text) { return text + summary_ending(text); }

bool is_own_summary(const std::string& comment) {
  const std::string text = join(split_words(comment), " ");
  const size_t end = text.rfind(summary_mark);
  return end != std::string::npos && text.substr(end) == summary_ending(text.substr(0, end));
}

WorksheetStatus read_worksheet_status(const std::string& text) {
  using Kind = WorksheetStatus::Kind;
  constexpr std::pair<std::string_view, Kind> openings[] = {{"nosubmission", Kind::nothing},
                                                            {"noattempt", Kind::nothing},
                                                            {"submitted", Kind::submitted},
                                                            {"draft", Kind::draft},
                                                            {"reopened", Kind::reopened}};
  WorksheetStatus status{.text = text};
  if (text.empty()) return status;
  for (const auto& [opening, kind] : openings) {
    if (plain_key(text).starts_with(opening)) status.kind = kind;
  }
  // In every language, the only date is that of an extension, and lateness has a number.
  status.lateness = WorksheetStatus::Lateness{};
  for (const std::string& part : status_parts(text)) {
    const bool is_extension = plain_key(part).starts_with("extension");
    if (is_extension || holds_a_year(part)) {
      if (is_extension || status.kind == Kind::unknown) status.extension = date_in(part);
      if (!is_extension && status.kind == Kind::submitted) status.kind = Kind::unknown;
    } else if (std::ranges::any_of(part, is_digit)) {
      status.lateness = read_lateness(part);
      if (!status.lateness && status.kind == Kind::submitted) status.kind = Kind::unknown;
    }
  }
  return status;
}

std::vector<WorksheetRow> read_worksheet(const Roster& roster) {
  if (roster.site != Layout::moodle) return {};
  const auto cells = [&](Column column) {
    return transformed(roster.people, [&](const Person& person) {
      const std::string text = column ? roster.cell(person, *column) : "";
      return text == "-" ? std::string() : text;
    });
  };
  const Column time = worksheet_time_column(roster);
  const Column status = status_column(roster);
  // Both columns are read together, since either may show whether the day comes before the month.
  std::vector<std::string> dates = cells(time);
  append(dates, cells(due_column(roster, status)));
  dates = course::with_plain_times(std::move(dates));
  const std::vector<std::string> statuses = cells(status);
  const std::vector<std::string> comments = cells(worksheet_comment_column(roster));
  const std::vector<std::string> answers = cells(changeable_column(roster, time));
  const std::vector<std::string> usual_answers = commonest(answers);
  std::vector<WorksheetRow> rows;
  for (size_t index = 0; index < roster.people.size(); ++index) {
    rows.push_back({.time = dates[index],
                    .due = dates[roster.people.size() + index],
                    .status = read_worksheet_status(statuses[index]),
                    .is_locked = says_no(answers[index], usual_answers),
                    .has_comment = !comments[index].empty() && !is_own_summary(comments[index])});
  }
  return rows;
}

std::vector<std::string> commonest(const std::vector<std::string>& texts) {
  std::map<std::string, size_t> counts;
  size_t most = 0;
  for (const std::string& text : texts) most = std::max(most, ++counts[text]);
  std::vector<std::string> found;
  for (const auto& [text, count] : counts) {
    if (count == most) found.push_back(text);
  }
  return found;
}

}  // namespace judge::classroom
