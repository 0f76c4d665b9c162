#include "classroom/roster/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/roster/names.hpp"
#include "classroom/roster/worksheet.hpp"

namespace judge::classroom {
namespace {

/// "Week 1 (123)" and "Assignment: Week 1 (Real)" without the brackets.
std::string without_suffix(const std::string& header) {
  return header.ends_with(')') ? header.substr(0, header.rfind('(')) : header;
}

/// The columns that can take a mark, as opposed to names, totals and other forms of a mark.
std::vector<size_t> mark_columns(const Roster& roster) {
  const std::vector<std::string> other_keys =
      split_words("section rootaccount institution department lastdownloadedfromthiscourse notes");
  const std::vector<std::string> other_endings = split_words(
      "percentage letter feedback coursetotal coursetotalreal currentscore finalscore "
      "currentpoints finalpoints currentgrade finalgrade overridescore overridegrade");
  std::vector<size_t> columns;
  for (size_t column = 0; column < roster.titles().cells.size(); ++column) {
    const std::string key = plain_key(roster.titles().at(column));
    const auto ends_key = [&](const std::string& ending) { return key.ends_with(ending); };
    const bool is_read_only =
        roster.points_row && roster.sheet.rows[*roster.points_row].at(column).starts_with('(');
    if (key.empty() || is_read_only || contains(roster.identity_columns, column) ||
        contains(other_keys, key) || std::ranges::any_of(other_endings, ends_key)) {
      continue;
    }
    columns.push_back(column);
  }
  return columns;
}

/// Whether some consecutive words of the title spell the name. So week1 is in "Week 1: Sums", but
/// not in "Week 10".
bool title_mentions(const std::string& title, const std::string& key) {
  const std::vector<std::string> words = plain_words(title);
  for (size_t first = 0; first < words.size(); ++first) {
    std::string run;
    for (size_t next = first; next < words.size() && run.size() < key.size(); ++next) {
      if ((run += words[next]) == key) return true;
    }
  }
  return false;
}

/// The columns that fit the name best.
std::vector<size_t> columns_named(const Roster& roster, const std::vector<size_t>& columns,
                                  const std::string& name) {
  const std::string key = plain_key(name);
  std::vector<size_t> by_fit[3];
  for (const size_t column : columns) {
    const std::string header = roster.titles().at(column);
    const std::string title = without_suffix(header);
    const std::string after_kind = title.substr(title.find(':') + 1);
    if (header == name) by_fit[0].push_back(column);
    if (plain_key(header) == key || plain_key(title) == key || plain_key(after_kind) == key) {
      by_fit[1].push_back(column);
    }
    if (title_mentions(title, key)) by_fit[2].push_back(column);
  }
  for (const std::vector<size_t>& found : by_fit) {
    if (!found.empty()) return found;
  }
  return {};
}

size_t choose_column(const Roster& roster, const ColumnChoice& choice) {
  const std::vector<size_t> columns = mark_columns(roster);
  const bool is_given = !choice.given.empty();
  std::vector<size_t> found;
  for (const std::string& name : is_given ? std::vector{choice.given} : choice.names) {
    if (found.empty()) found = columns_named(roster, columns, name);
  }
  if (found.size() == 1) return found.front();
  // The only column will do under any name, unless it holds marks that may be for other work.
  const auto is_blank = [](const std::string& text) { return text.empty() || text == "-"; };
  if (!is_given && columns.size() == 1 && roster.every_cell(columns.front(), is_blank)) {
    return columns.front();
  }
  const Location where = roster.sheet.where(roster.header);
  if (columns.empty()) {
    throw Error(where, "there is no column for marks",
                "Create the assignment on the course site, and export the gradebook again.");
  }
  std::vector<std::string> titles;
  for (const size_t column : found.empty() ? columns : found) {
    titles.push_back(shell_quote(printable_line(roster.titles().at(column))));
  }
  throw Error(where,
              is_given && found.empty()
                  ? fmt::format("no column for marks is named '{}'", printable_line(choice.given))
                  : "it is not clear which column the marks go in",
              "Choose with --gradebook-column: " + join(titles, ", "));
}

/// The decimal mark that most numbers in the sheet have. In a tie, a sheet that is separated by
/// semicolons gets the comma.
char decimal_mark_of(const Roster& roster) {
  int commas_ahead = 0;
  for (size_t row = roster.header + 1; row < roster.sheet.rows.size(); ++row) {
    for (size_t column = 0; column < roster.sheet.rows[row].cells.size(); ++column) {
      const std::string text = roster.sheet.rows[row].at(column);
      const size_t mark = text.find_last_of(".,");
      if (mark != std::string::npos && !contains(roster.identity_columns, column) &&
          parse_sheet_number(text)) {
        commas_ahead += text[mark] == ',' ? 1 : -1;
      }
    }
  }
  return commas_ahead > 0 || (commas_ahead == 0 && roster.sheet.separator == ';') ? ',' : '.';
}

std::optional<double> read_column_points(const Sheet& sheet, size_t row, size_t column) {
  const std::string text = sheet.rows[row].at(column);
  if (text.empty()) return std::nullopt;
  if (const auto points = parse_sheet_number(text); points >= 0) return points;
  throw Error(sheet.where(row),
              fmt::format("cannot read '{}' as the points on offer", printable_line(text)),
              "Write a plain number there, such as 1000 or 12.5.");
}

/// Whether it is the export of Moodle's gradebook. In every language, the last column of that is
/// the time of the download in seconds.
bool is_from_moodle_gradebook(const Roster& roster, size_t column) {
  const auto is_a_time = [](const std::string& text) {
    return text.size() == 10 && std::ranges::all_of(text, is_digit);
  };
  const size_t last = roster.titles().cells.size() - 1;
  return plain_key(roster.titles().at(column)).ends_with("real") ||
         roster.column_titled("lastdownloadedfromthiscourse") ||
         (!contains(roster.identity_columns, last) && roster.every_cell(last, is_a_time));
}

}  // namespace

Gradebook open_gradebook(Roster roster, const ColumnChoice& choice) {
  Gradebook book{.decimal_mark = decimal_mark_of(roster)};
  if (roster.site == Layout::moodle) {
    const std::optional<size_t> maximum = worksheet_maximum_column(roster);
    if (maximum.value_or(0) == 0) {
      throw Error(roster.sheet.where(roster.header), "this worksheet has no maximum grade",
                  "In Moodle, set the assignment's grade type to Point, and download it again.");
    }
    book.column = choice.given.empty() ? roster.column_titled("grade").value_or(*maximum - 1)
                                       : choose_column(roster, choice);
    for (const Person& person : roster.people) {
      if (!book.points) book.points = read_column_points(roster.sheet, person.row, *maximum);
    }
  } else {
    book.column = choose_column(roster, choice);
    book.is_moodle_gradebook = !roster.site && is_from_moodle_gradebook(roster, book.column);
    if (roster.points_row) {
      book.points = read_column_points(roster.sheet, *roster.points_row, book.column);
    }
  }
  book.stated_points = book.points;
  book.roster = std::move(roster);
  return book;
}

}  // namespace judge::classroom
