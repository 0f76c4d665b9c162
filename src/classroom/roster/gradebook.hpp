#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "classroom/roster/enrolment.hpp"
#include "classroom/roster/roster.hpp"

namespace judge::classroom {

/// A course site's export, and where in it the totals go.
struct Gradebook {
  Roster roster;
  std::size_t column = 0;
  /// What the marks are scaled to. Unless the teacher says, it is `stated_points`.
  std::optional<double> points;
  /// What the column is out of, if the file says.
  std::optional<double> stated_points;
  /// Whether it is the export of Moodle's gradebook, as opposed to one assignment's worksheet.
  bool is_moodle_gradebook = false;
  char decimal_mark = '.';
  Pairing pairing;
  /// Whether a worksheet's empty comments get a summary of the marks.
  bool takes_summaries = false;
};

struct ColumnChoice {
  /// The teacher's own choice: a header, with or without what the site adds to the title.
  std::string given;
  /// Otherwise, what the column may be named after, the likeliest first.
  std::vector<std::string> names;
};

/// Finds the column for the marks. Throws, listing the choices, if it is not clear which is meant.
/// The caller fills in `pairing`.
Gradebook open_gradebook(Roster roster, const ColumnChoice& choice);

}  // namespace judge::classroom
