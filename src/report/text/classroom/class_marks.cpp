#include "report/text/classroom/class_marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::report {
namespace {

std::string marks_section(std::string_view title, const std::vector<std::string>& lines,
                          const Style& style, size_t most_shown = 40, Ink ink = Ink::bold) {
  if (lines.empty()) return {};
  std::string text = paint(title, ink, style) + "\n";
  for (size_t index = 0; index < std::min(lines.size(), most_shown); ++index) {
    text += "  " + printable_line(lines[index]) + "\n";
  }
  if (lines.size() <= most_shown) return text;
  return text + fmt::format("  … and {} more, in results.json\n", lines.size() - most_shown);
}

std::string describe_adjustment(const classroom::Adjustment& adjustment, const Grading& grading) {
  const double most =
      adjustment.problem ? grading.problems[*adjustment.problem].points : grading.max_total();
  if (!adjustment.mark || adjustment.kind == classroom::Adjustment::Kind::extension)
    return adjustment.reason;
  if (adjustment.kind != classroom::Adjustment::Kind::late) {
    return fmt::format("set to {}, {}", format_score(*adjustment.mark, most), adjustment.reason);
  }
  if (adjustment.points == 0) return "nothing off, " + adjustment.reason;
  return fmt::format("-{}, {}", format_score(-adjustment.points, most), adjustment.reason);
}

std::string list_of_names(std::vector<std::string> names) {
  constexpr size_t most_shown = 20;
  if (names.size() > most_shown) {
    names[most_shown] = fmt::format("and {} more, in results.json", names.size() - most_shown);
    names.resize(most_shown + 1);
  }
  return join(names, "; ");
}

}  // namespace

std::string render_remarks(std::string_view title, Ink ink,
                           const std::vector<classroom::Remark>& remarks, const Style& style,
                           std::size_t most_shown) {
  std::vector<std::string> lines;
  lines.reserve(remarks.size());
  for (const classroom::Remark& each : remarks) lines.push_back(each.path + ": " + each.reason);
  return marks_section(title, lines, style, most_shown, ink);
}

std::string render_adjustments(const Grading& grading, const Style& style) {
  std::vector<std::string> lines;
  for (const classroom::StudentMarks& student : grading.students) {
    for (const classroom::Adjustment& adjustment : student.adjustments) {
      const std::string problem =
          adjustment.problem ? ", " + grading.problems[*adjustment.problem].id : "";
      lines.push_back(grading.label(student.id, student.name) + problem + ": " +
                      describe_adjustment(adjustment, grading));
    }
  }
  return marks_section("Adjustments, which the totals include", lines, style);
}

std::string render_changes(const Grading& grading, const Style& style) {
  if (!grading.changes) return {};
  if (grading.changes->empty()) {
    return paint("No mark changed since the last grading.", Ink::dim, style) + "\n";
  }
  std::vector<std::string> lines;
  for (const classroom::MarkChange& change : *grading.changes) {
    lines.push_back(grading.label(change.id, change.name) + ": " + describe_totals(change));
    for (const std::string& reason : change.reasons) lines.push_back("  " + reason);
  }
  return marks_section("Changed since the last grading", lines, style, 120);
}

std::string describe_totals(const classroom::MarkChange& change) {
  const auto shown = [](std::optional<double> total) {
    return total ? fmt::format("{:.10g}", std::round(*total * 100) / 100) : "blank";
  };
  if (!change.before && change.after)
    return "there was no total, and it is now " + shown(change.after);
  if (change.before == change.after) return "the total is still " + shown(change.after);
  return fmt::format("the total was {}, and is now {}", shown(change.before), shown(change.after));
}

std::string render_gradebook(const Grading& grading, const Style& style) {
  if (!grading.gradebook) return {};
  const classroom::GradebookSummary& book = *grading.gradebook;
  const std::string most = format_points(grading.max_total());
  std::string scale = "out of " + most;
  if (!book.points) {
    scale += ", not scaled: the file gives no maximum (see --gradebook-points)";
  } else if (*book.points != grading.max_total()) {
    scale = fmt::format("scaled from {} to {} points", most, format_points(*book.points));
  }
  std::vector<std::string> lines = {fmt::format("{}: {} in '{}', {}", book.file,
                                                count_of(book.filled, "mark"), book.column, scale)};
  const auto list = [&](std::string_view title, const std::vector<std::string>& names) {
    if (!names.empty()) lines.push_back(fmt::format("{}: {}", title, list_of_names(names)));
  };
  list("Left blank", book.left_blank);
  list("Graded, but not entered, since no row is theirs", book.not_in_gradebook);
  list("Rows left as they were, since no submission is theirs", book.not_graded);
  return marks_section("Gradebook to import", lines, style);
}

}  // namespace judge::report
