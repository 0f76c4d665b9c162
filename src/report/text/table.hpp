#pragma once

#include <string>
#include <vector>

#include "report/style.hpp"

namespace judge::report {

/// Any bytes: they are made printable.
struct Cell {
  std::string text;
  Ink ink = Ink::plain;
};

struct Column {
  std::string title;
  bool aligns_right = false;
};

struct Table {
  std::vector<Column> columns;
  /// An empty row is drawn as a rule.
  std::vector<std::vector<Cell>> rows;
};

/// Aligns by display width. A table that is too wide has its longest texts cut, and if that is not
/// enough goes on in further tables that repeat the first column. Right-aligned cells are never
/// cut.
std::string render_table(const Table& table, const Style& style);

}  // namespace judge::report
