#include "report/text/table.hpp"

#include <algorithm>
#include <numeric>

#include "base/display.hpp"

namespace judge::report {
namespace {

constexpr size_t column_gap = 2;

std::vector<size_t> column_widths(const Table& table, size_t room) {
  std::vector<size_t> widths;
  for (size_t index = 0; index < table.columns.size(); ++index) {
    size_t width = display_width(printable_line(table.columns[index].title));
    for (const std::vector<Cell>& row : table.rows) {
      if (index >= row.size()) continue;
      width = std::max(width, display_width(printable_line(row[index].text)));
    }
    widths.push_back(width);
  }
  // Cut shorter than this, two names would too often look the same.
  constexpr size_t narrowest = 28;
  size_t total = std::accumulate(widths.begin(), widths.end(), (widths.size() - 1) * column_gap);
  for (; total > room; --total) {
    size_t* widest = nullptr;
    for (size_t index = 0; index < widths.size(); ++index) {
      if (table.columns[index].aligns_right || widths[index] <= narrowest) continue;
      if (widest == nullptr || widths[index] > *widest) widest = &widths[index];
    }
    if (widest == nullptr) break;
    --*widest;
  }
  return widths;
}

/// Some of a table's columns, side by side.
struct TablePart {
  const Table& table;
  const std::vector<size_t>& widths;
  const Style& style;
  std::vector<size_t> shown;

  size_t width() const {
    size_t total = 0;
    for (const size_t index : shown) total += widths[index] + column_gap;
    return total - column_gap;
  }

  std::string line(const std::vector<Cell>& cells) const {
    std::string text;
    if (cells.empty()) {
      for (size_t left = width(); left > 0; --left) text += "─";
      return paint(text, Ink::dim, style) + "\n";
    }
    for (const size_t index : shown) {
      const Cell cell = index < cells.size() ? cells[index] : Cell();
      const std::string fitted = fit(printable_line(cell.text), widths[index]);
      const std::string padding(widths[index] - display_width(fitted), ' ');
      const std::string painted = paint(fitted, cell.ink, style);
      text += table.columns[index].aligns_right ? padding + painted : painted + padding;
      text.append(column_gap, ' ');
    }
    text.erase(text.find_last_not_of(' ') + 1);
    return text + "\n";
  }

  std::string render() const {
    std::vector<Cell> titles;
    titles.reserve(table.columns.size());
    for (const Column& column : table.columns) titles.push_back({column.title, Ink::bold});
    std::string text = line(titles) + line({});
    for (const std::vector<Cell>& row : table.rows) text += line(row);
    return text;
  }
};

}  // namespace

std::string render_table(const Table& table, const Style& style) {
  if (table.columns.empty()) return {};
  const std::vector<size_t> widths = column_widths(table, style.width);
  std::string text;
  TablePart part{table, widths, style, {0}};
  for (size_t index = 1; index < widths.size(); ++index) {
    if (part.shown.size() > 1 && part.width() + column_gap + widths[index] > style.width) {
      text += part.render() + "\n";
      part.shown.resize(1);
    }
    part.shown.push_back(index);
  }
  return text + part.render();
}

}  // namespace judge::report
