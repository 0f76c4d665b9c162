#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "classroom/class.hpp"
#include "classroom/roster/sheet.hpp"

namespace judge::classroom {

/// A row of a roster or a gradebook.
struct Person {
  /// Its place among the sheet's rows.
  std::size_t row = 0;
  std::string name;
  std::string email;
  /// Canvas's user id or Moodle's participant id, in that site's own export.
  std::string lms_id;
  /// Student numbers, logins and the like.
  std::vector<std::string> ids;
  /// The cells of the columns of groups. A cell may list several.
  std::vector<std::string> groups;
  /// The username on GitHub, which is among the ids too.
  std::string github;

  /// The name, or else whatever tells who this is.
  std::string label() const;
};

/// The groups that a person's cells may name. Moodle puts commas between groups, but a name may
/// have a comma too, so each run of up to three adjacent parts is also a possible name.
std::vector<std::string> groups_of(const Person& person);

/// The people in a sheet, which may be a teacher's own list or a course site's export.
struct Roster {
  Sheet sheet;
  /// Set for Canvas's gradebook and for Moodle's grading worksheet.
  std::optional<Layout> site;
  std::size_t header = 0;
  /// The columns that say who someone is.
  std::vector<std::size_t> identity_columns;
  /// Canvas's row of Points Possible.
  std::optional<std::size_t> points_row;
  std::vector<Person> people;
  bool has_groups = false;

  const SheetRow& titles() const { return sheet.rows[header]; }
  /// The first column whose header has this plain key.
  std::optional<std::size_t> column_titled(std::string_view key) const;
  std::string cell(const Person& person, std::size_t column) const {
    return sheet.rows[person.row].at(column);
  }
  /// Whether there are people, and the column's cell passes the test for each.
  template <typename Test>
  bool every_cell(std::size_t column, const Test& test) const {
    for (const Person& person : people) {
      if (!test(cell(person, column))) return false;
    }
    return !people.empty();
  }
};

/// `encoding` is the course's, if it states one. Throws if no header is found, or nobody below it.
Roster read_roster(const fs::path& path, const Class& students, const std::string& encoding);

/// A number as a gradebook shows it: "7.5", "7,50", "1,000.00".
std::optional<double> parse_sheet_number(std::string_view text);

}  // namespace judge::classroom
