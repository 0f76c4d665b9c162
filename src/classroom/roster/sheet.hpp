#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"

namespace judge::classroom {

struct SheetCell {
  std::string text;
  /// Where it stands in the sheet's text, with its quotes.
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct SheetRow {
  int line = 0;
  std::vector<SheetCell> cells;

  /// The cell's text without the spaces around it. Empty beyond the row's end.
  std::string at(std::size_t column) const;
};

struct CellEdit {
  std::size_t row = 0;
  std::size_t column = 0;
  std::string text;
  /// Takes the whole row out instead.
  bool removes_row = false;
};

/// A CSV file as a spreadsheet or a course site saved it.
struct Sheet {
  /// The file's name as errors show it.
  std::string file;
  /// The whole file in UTF-8, with its own line ends and byte order mark.
  std::string text;
  Encoding encoding;
  char separator = ',';
  /// The rows that are not blank.
  std::vector<SheetRow> rows;

  Location where(std::size_t row) const { return {file, rows[row].line}; }
  /// The file's bytes, with these cells replaced and nothing else changed. The edits must be in the
  /// order of their rows.
  std::string edited(const std::vector<CellEdit>& edits) const;
};

/// Works out the separator. A sheet that is not Unicode is in `encoding`. If that is empty, the
/// encoding that spells most of `expected_names` is taken, and failing that it is guessed.
Sheet read_sheet(const fs::path& path, const std::string& encoding,
                 const std::vector<std::string>& expected_names);

std::string csv_quoted(std::string_view text);

}  // namespace judge::classroom
