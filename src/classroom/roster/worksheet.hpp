#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "classroom/roster/roster.hpp"

/// What Moodle's grading worksheet records about each participant. Its words are in the teacher's
/// language, so a column whose English header is missing is found by its place and its content.
namespace judge::classroom {

/// The column of Maximum Grade in a Moodle worksheet. Grade is the one before it.
std::optional<std::size_t> worksheet_maximum_column(const Roster& worksheet);
/// The column of "Last modified (submission)", if this is a Moodle worksheet that has it.
std::optional<std::size_t> worksheet_time_column(const Roster& roster);
/// The column of "Feedback comments", likewise.
std::optional<std::size_t> worksheet_comment_column(const Roster& roster);

/// The text with a check code at its end, so that a later grading knows that nobody has edited it.
std::string as_own_summary(const std::string& text);
/// Whether the comment is an unedited text from as_own_summary. Moodle's changes to spaces and
/// punctuation do not count as edits.
bool is_own_summary(const std::string& comment);

/// A cell of Status, such as "Submitted for grading - 1 day late - Graded".
struct WorksheetStatus {
  /// `unknown` stands for words that judge cannot read, and for a worksheet without the column.
  enum class Kind { unknown, nothing, submitted, draft, reopened };

  /// Moodle rounds the lateness down, so it lies between two bounds. Both are 0 for work on time.
  struct Lateness {
    std::chrono::seconds least{};
    std::chrono::seconds most{};
  };

  std::string text;
  Kind kind = Kind::unknown;
  /// The end of an extension, as it is written. Empty if there is none.
  std::string extension;
  /// Empty if it cannot be told.
  std::optional<Lateness> lateness;
};

WorksheetStatus read_worksheet_status(const std::string& text);

struct WorksheetRow {
  /// When the work was last changed, and when it is due. Each is empty if the sheet does not say.
  std::string time;
  std::string due;
  WorksheetStatus status;
  /// Whether Moodle will skip the row when the worksheet is uploaded.
  bool is_locked = false;
  /// Whether the row has a comment that a person wrote, as opposed to judge's own summary.
  bool has_comment = false;
};

/// Parallel to the people. Empty if the sheet is no worksheet.
std::vector<WorksheetRow> read_worksheet(const Roster& roster);

/// The texts that occur most often, which are several if there is a tie.
std::vector<std::string> commonest(const std::vector<std::string>& texts);

}  // namespace judge::classroom
