// The bytes are a CSV file: a roster, Moodle's grading worksheet, or a sheet of overrides.

#include <cmath>
#include <fstream>

#include "base/strings.hpp"
#include "base/temporary.hpp"
#include "classroom/marks/overrides.hpp"
#include "classroom/roster/worksheet.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

void check_groups(const classroom::Person& person) {
  const std::vector<std::string> names = classroom::groups_of(person);
  size_t parts = 0;
  for (const std::string& cell : person.groups) {
    require(contains(names, cell), "a whole cell may be the name of a group");
    for (const std::string& part : split(replace_all(replace_all(cell, ";", ","), "|", ","), ',')) {
      require(contains(names, trim(part)), "each part of a cell may be the name of a group");
      ++parts;
    }
  }
  require(names.size() <= 4 * parts, "the names grow no faster than the cells");
  require(parts != 1 || names.size() == 1, "a person with one group does not seem to have several");
}

void check_roster(const fs::path& file) {
  classroom::Roster roster;
  if (!succeeds([&] { roster = classroom::read_roster(file, {}, "CP1252"); })) return;
  require(!roster.people.empty(), "a roster has people");
  for (const classroom::Person& person : roster.people) check_groups(person);
  const std::vector<classroom::WorksheetRow> rows = classroom::read_worksheet(roster);
  require(rows.empty() || rows.size() == roster.people.size(), "each person has a row");
  for (const classroom::WorksheetRow& row : rows) {
    const auto& late = row.status.lateness;
    require(!late || (late->least.count() >= 0 && late->least <= late->most),
            "lateness lies between its bounds");
    succeeds([&] { course::parse_time(row.time, course::Zone(), course::TimeUse::hand_in); });
  }
  const size_t row = roster.people.back().row;
  const std::string filled = roster.sheet.edited({{.row = row, .column = 2, .text = "7"}});
  require(!filled.empty(), "a mark can be filled in");
}

void check_overrides(const fs::path& file) {
  static const Course course{.encoding = "CP1252",
                             .problems = {{.id = "sum"}},
                             .assignments = {{.name = "week1", .problems = {"sum"}}}};
  succeeds([&] {
    for (const classroom::Override& entry : classroom::read_overrides(file, course, {})) {
      require(!entry.student.empty() && entry.where.line > 0, "an entry has a student and a line");
      require(entry.score.value_or(0) >= 0 && entry.score.value_or(0) < 100.001 &&
                  std::abs(entry.adjust.value_or(0)) < 100.001,
              "an entry's numbers are within the points on offer");
    }
  });
}

}  // namespace

void sheets(std::string_view bytes) {
  static const TempFolder folder;
  const fs::path file = folder.path() / "sheet.csv";
  std::ofstream(file, std::ios::binary) << bytes;
  check_roster(file);
  check_overrides(file);
}

}  // namespace judge::fuzz
