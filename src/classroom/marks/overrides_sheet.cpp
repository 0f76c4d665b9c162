#include "classroom/marks/overrides_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "base/display.hpp"
#include "base/hash.hpp"
#include "base/plain_words.hpp"
#include "base/strings.hpp"
#include "base/units.hpp"
#include "base/yaml/node.hpp"
#include "classroom/roster/sheet.hpp"
#include "course/calendar.hpp"

namespace judge::classroom {
namespace {

using NodeKind = Yaml::Node::Kind;

Yaml as_yaml(Yaml::Node node) { return Yaml(std::make_shared<Yaml::Node>(std::move(node))); }

/// Finds the row of headers, which may have title rows above it.
size_t find_overrides_header(const Sheet& sheet) {
  const auto is_student = [](const SheetCell& cell) { return plain_key(cell.text) == "student"; };
  for (size_t row = 0; row < sheet.rows.size(); ++row) {
    if (std::ranges::any_of(sheet.rows[row].cells, is_student)) return row;
  }
  throw Error({sheet.file}, "this sheet has no column 'student'",
              "Start it with a header such as: student,problem,adjust,reason");
}

/// The key of each column. It is empty for one that has no title.
std::vector<std::string> keys_of_columns(const Sheet& sheet, size_t header,
                                         const std::vector<std::string>& keys) {
  std::vector<std::string> columns;
  for (size_t column = 0; column < sheet.rows[header].cells.size(); ++column) {
    const std::string title = sheet.rows[header].at(column);
    const auto key = std::ranges::find(keys, plain_key(title), plain_key);
    if (key == keys.end() && !title.empty()) {
      throw Error(sheet.where(header),
                  fmt::format("unknown column '{}'", printable_line(title, 60)),
                  suggest(title, keys));
    }
    if (key != keys.end() && contains(columns, *key))
      throw Error(sheet.where(header), fmt::format("two columns are '{}'", *key), "Keep one.");
    columns.push_back(key == keys.end() ? "" : *key);
  }
  return columns;
}

/// Reads the cells of a column, and undoes what spreadsheets do to times, ticks and signs.
std::vector<std::string> values_in(const Sheet& sheet, size_t first_row, size_t column,
                                   const std::string& key) {
  std::vector<std::string> values;
  for (size_t row = first_row; row < sheet.rows.size(); ++row) {
    std::string value = sheet.rows[row].at(column);
    const bool is_tick = key == "excused" || key == "in_full";
    if (is_tick && contains(split_words("x 1 y"), to_lower(value))) value = "true";
    if (is_tick && contains(split_words("false no 0 n"), to_lower(value))) value.clear();
    // An apostrophe keeps a spreadsheet from taking the cell for a formula.
    if (value.find_first_of("=+-@") == 1 && value.starts_with('\'')) value.erase(0, 1);
    if (key == "adjust") value = replace_all(replace_all(value, "−", "-"), "–", "-");
    // A column of numbers is often filled with zeros.
    if (key == "adjust" && parse_number(value) == 0.0) value.clear();
    if (key == "result" || key == "check") value.clear();
    values.push_back(std::move(value));
  }
  return key == "handed_in" || key == "extension" ? course::with_plain_times(values) : values;
}

/// A mark that is typed over the result would have no effect, so it must not pass unnoticed.
void refuse_changed_result(const Sheet& sheet, size_t row,
                           const std::vector<std::string>& columns) {
  const auto cell = [&](const std::string& key) {
    const auto column = std::ranges::find(columns, key);
    return column == columns.end()
               ? ""
               : sheet.rows[row].at(static_cast<size_t>(column - columns.begin()));
  };
  const std::string result = cell("result");
  const std::string code = to_lower(cell("check"));
  // Without a code, only the form can tell. judge writes "50 of 100 (wrong answer)".
  const bool looks_typed =
      std::ranges::any_of(result, is_digit) && !(contains(result, " of ") && result.ends_with(')'));
  if (result.empty() || (code.empty() ? !looks_typed : code == check_code(result))) return;
  throw Error(sheet.where(row),
              fmt::format("the column 'result' is only for reading, so '{}' changes no mark",
                          printable_line(result, 60)),
              "Put a new mark under 'score', or a change under 'adjust', and empty this cell.");
}

bool decides_something(const Yaml::Entry& entry) {
  constexpr std::string_view describing[] = {"student", "name", "assignment", "problem", "work"};
  return !contains(describing, entry.key.text());
}

}  // namespace

bool is_named_as_a_sheet(const fs::path& file) {
  return contains(split_words(".csv .tsv .xls .xlsx .ods"), to_lower(file.extension().native()));
}

std::string check_code(std::string_view result) {
  // The letter keeps a spreadsheet from taking the code for a number.
  return "c" + sha256(to_lower(join(split_words(result), " "))).hex().substr(0, 6);
}

Yaml read_overrides_sheet(const fs::path& file, const std::string& encoding,
                          std::vector<std::string> keys) {
  keys.insert(keys.end(), {"name", "result", "check"});
  const Sheet sheet = read_sheet(file, encoding, keys);
  const size_t header = find_overrides_header(sheet);
  const std::vector<std::string> columns = keys_of_columns(sheet, header, keys);
  std::vector<std::vector<std::string>> values;
  values.reserve(columns.size());
  for (const std::string& key : columns)
    values.push_back(key.empty() ? std::vector<std::string>()
                                 : values_in(sheet, header + 1, values.size(), key));
  Yaml::Node list{.kind = NodeKind::list, .where = {sheet.file}};
  for (size_t row = header + 1; row < sheet.rows.size(); ++row) {
    refuse_changed_result(sheet, row, columns);
    Yaml::Node map{.kind = NodeKind::map, .where = sheet.where(row)};
    for (size_t column = 0; column < sheet.rows[row].cells.size(); ++column) {
      const std::string cell = sheet.rows[row].at(column);
      if (cell.empty()) continue;
      if (column >= columns.size() || columns[column].empty()) {
        throw Error(map.where, fmt::format("'{}' is under no title", printable_line(cell, 60)),
                    "Give its column a title, or put a cell that holds the separator in quotes.");
      }
      const std::string& key = columns[column];
      const std::string& value = values[column][row - header - 1];
      if (value.empty()) continue;
      map.entries.push_back(
          {as_yaml({.kind = NodeKind::scalar, .where = map.where, .text = key}),
           as_yaml({.kind = NodeKind::scalar, .where = map.where, .key = key, .text = value})});
    }
    // A teacher may start from the list of the class, and fill in a few rows.
    if (std::ranges::none_of(map.entries, decides_something)) continue;
    list.items.push_back(as_yaml(map));
    if (!list.items.back()["student"])
      throw Error(map.where, "this row names no student", "Fill in its cell under 'student'.");
  }
  return as_yaml(std::move(list));
}

}  // namespace judge::classroom
