#include "classroom/roster/sheet.hpp"

#include <csv.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/strings.hpp"
#include "classroom/roster/names.hpp"

namespace judge::classroom {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr Bytes largest_sheet = mib(16);
constexpr size_t most_sheet_rows = 50'000;
constexpr size_t most_sheet_columns = 20'000;
constexpr size_t most_sheet_cells = 2'000'000;

/// Enough whole lines to tell the encoding and the separator by.
std::string_view first_rows(std::string_view text) {
  constexpr size_t enough = 256 << 10;
  if (text.size() <= enough) return text;
  return text.substr(0, std::min(text.find_last_of("\r\n", enough), enough));
}

Encoding sheet_encoding(std::string_view bytes, const std::string& stated,
                        const std::vector<std::string>& names) {
  std::set<std::string> expected;
  for (const std::string& name : names) {
    for (std::string& word : plain_words(name)) {
      // Short words are ignored, since a wrong encoding breaks words into pieces like initials.
      if (word.size() > 2) expected.insert(std::move(word));
    }
  }
  return find_encoding(bytes, stated, [&](const std::string& text) {
    return std::ranges::count_if(plain_words(first_rows(text)),
                                 [&](const std::string& word) { return expected.contains(word); });
  });
}

/// Gives libcsv one byte at a time, which tells where each cell stands.
class RowReader {
 public:
  RowReader(std::string_view text, size_t start, char separator) : text_(text), begin_(start) {
    csv_parser parser{};
    ::csv_init(&parser, CSV_REPALL_NL);
    ::csv_set_delim(&parser, static_cast<unsigned char>(separator));
    ::csv_set_space_func(&parser, [](unsigned char c) -> int { return c == ' '; });
    for (at_ = start; at_ < text.size() && excess.empty(); ++at_) {
      if (row_.line == 0) row_.line = line_;
      ::csv_parse(&parser, &text[at_], 1, end_cell, end_row, this);
      if (text[at_] == '\n' || (text[at_] == '\r' && text.substr(at_ + 1, 1) != "\n")) ++line_;
      note_excess();
    }
    ::csv_fini(&parser, end_cell, end_row, this);
    ::csv_free(&parser);
  }

  std::vector<SheetRow> rows;
  /// The line of the first row with a quote that is not closed, or 0.
  int open_quote = 0;
  /// The limit at which the reading stopped, if any.
  std::string excess;

  int line() const { return line_; }

 private:
  void note_excess() {
    if (rows.size() > most_sheet_rows) excess = count_of(most_sheet_rows, "row");
    if (row_.cells.size() > most_sheet_columns) excess = count_of(most_sheet_columns, "column");
    if (cells_ > most_sheet_cells) excess = count_of(most_sheet_cells, "cell");
  }

  static void end_cell(void* bytes, size_t size, void* data) {
    auto& self = *static_cast<RowReader*>(data);
    const std::string_view raw = trim(self.text_.substr(self.begin_, self.at_ - self.begin_));
    if (self.open_quote == 0 && raw.starts_with('"') &&
        (!raw.ends_with('"') || std::ranges::count(raw, '"') % 2 != 0)) {
      self.open_quote = self.row_.line;
    }
    self.row_.cells.push_back(
        {size == 0 ? "" : std::string(static_cast<char*>(bytes), size), self.begin_, self.at_});
    self.begin_ = self.at_ + 1;
  }

  static void end_row(int /*terminator*/, void* data) {
    auto& self = *static_cast<RowReader*>(data);
    SheetRow row = std::exchange(self.row_, {});
    const auto is_filled = [](const SheetCell& cell) { return !trim(cell.text).empty(); };
    if (std::ranges::any_of(row.cells, is_filled)) {
      self.cells_ += row.cells.size();
      self.rows.push_back(std::move(row));
    }
    self.begin_ = self.at_ + 1;
  }

  std::string_view text_;
  size_t begin_;
  size_t at_ = 0;
  size_t cells_ = 0;
  int line_ = 1;
  SheetRow row_;
};

/// The separator that gives the most rows of one width. Names and numbers hold commas far more
/// often than the others, so the comma loses a tie.
char likeliest_separator(std::string_view text, size_t start) {
  char best = ',';
  size_t most = 0;
  for (const char separator : {'\t', ';', '|', ','}) {
    std::map<size_t, size_t> rows_by_width;
    for (const SheetRow& row : RowReader(first_rows(text), start, separator).rows) {
      const size_t width = row.cells.size();
      if (width > 1 && ++rows_by_width[width] > most) {
        most = rows_by_width[width];
        best = separator;
      }
    }
  }
  return best;
}

}  // namespace

std::string SheetRow::at(std::size_t column) const {
  if (column >= cells.size()) return {};
  return std::string(trim(replace_all(cells[column].text, "\u00a0", " ")));
}

std::string Sheet::edited(const std::vector<CellEdit>& edits) const {
  std::string result;
  size_t copied = 0;
  for (const CellEdit& edit : edits) {
    const std::vector<SheetCell>& cells = rows[edit.row].cells;
    if (edit.removes_row) {
      result.append(text, copied, cells.front().begin - copied);
      copied = edit.row + 1 < rows.size() ? rows[edit.row + 1].cells.front().begin : text.size();
      continue;
    }
    const size_t last = std::min(edit.column, cells.size() - 1);
    const bool exists = last == edit.column;
    result.append(text, copied, (exists ? cells[last].begin : cells[last].end) - copied);
    result.append(edit.column - last, separator);
    const bool was_quoted = exists && text[cells[last].begin] == '"';
    result += was_quoted || contains(edit.text, separator) ? csv_quoted(edit.text) : edit.text;
    copied = cells[last].end;
  }
  result.append(text, copied);
  if (std::optional<std::string> bytes = from_utf8(result, encoding.name)) return std::move(*bytes);
  throw Error({file}, "cannot write a copy in the encoding " + encoding.name, "Save it as UTF-8.");
}

Sheet read_sheet(const fs::path& path, const std::string& encoding,
                 const std::vector<std::string>& expected_names) {
  const std::string bytes = read_file(path, largest_sheet);
  Sheet sheet{.file = display_path(path)};
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw Error({sheet.file}, "this is a workbook, not a CSV file",
                "Save it from the spreadsheet as CSV.");
  }
  sheet.encoding = sheet_encoding(bytes, encoding, expected_names);
  std::optional<std::string> text = to_utf8(bytes, sheet.encoding.name);
  if (contains(text ? *text : bytes, '\0')) {
    throw Error({sheet.file}, "this is not text, or has a NUL byte in it",
                "Save it from the spreadsheet as CSV.");
  }
  if (!text) {
    throw Error({sheet.file},
                sheet.encoding.is_guess ? "this is not UTF-8, and its encoding cannot be told"
                                        : "this is not text in the encoding " + sheet.encoding.name,
                "Save it as CSV in UTF-8, or give its 'encoding' at the top of judge.yaml.");
  }
  sheet.text = std::move(*text);

  size_t start = sheet.text.starts_with(utf8_mark) ? utf8_mark.size() : 0;
  const size_t line_end = std::min(sheet.text.find_first_of("\r\n", start), sheet.text.size());
  const std::string first = replace_all(sheet.text.substr(start, line_end - start), "\"", "");
  if (first.size() > 4 && to_lower(first).starts_with("sep=")) {
    sheet.separator = first[4];
    start = line_end;
  } else {
    sheet.separator = likeliest_separator(sheet.text, start);
  }
  RowReader reader(sheet.text, start, sheet.separator);
  if (!reader.excess.empty()) {
    throw Error({sheet.file, reader.open_quote != 0 ? reader.open_quote : reader.line()},
                "this sheet has more than " + reader.excess,
                "Export only the class, and check that every quote is closed.");
  }
  if (reader.open_quote != 0) {
    throw Error({sheet.file, reader.open_quote}, "a quoted cell in this row is not closed",
                "End it with a quote, and double any quote inside it.");
  }
  sheet.rows = std::move(reader.rows);
  return sheet;
}

std::string csv_quoted(std::string_view text) {
  std::string quoted(::csv_write(nullptr, 0, text.data(), text.size()), '\0');
  ::csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

}  // namespace judge::classroom
