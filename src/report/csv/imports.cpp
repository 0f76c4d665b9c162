// Writes the files that a course site imports, and raises a doubt wherever the import would do
// something that the teacher does not expect.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/marks/canvas_groups.hpp"
#include "classroom/roster/names.hpp"
#include "classroom/roster/worksheet.hpp"
#include "report/csv/csv.hpp"
#include "report/style.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

constexpr std::string_view canvas_header = "Student,ID,Section,";
constexpr std::string_view canvas_points_row = "\nPoints Possible,,,";

/// The summary is escaped, since Moodle reads a comment as HTML. It exports it as plain text.
std::string summary_comment(const classroom::StudentView& student) {
  std::vector<std::string> parts;
  parts.reserve(student.problems.size());
  for (const classroom::ProblemView& problem : student.problems) {
    const auto verdict = problem.result ? std::optional(problem.result->verdict) : std::nullopt;
    parts.push_back(fmt::format(
        "{}: {}.", problem.id,
        problem.is_excused ? "excused" : result_in_words(problem.mark, problem.points, verdict)));
  }
  for (const Adjustment& adjustment : student.adjustments) {
    if (adjustment.kind == Adjustment::Kind::late && adjustment.points < 0) {
      parts.emplace_back("The marks include a penalty for lateness.");
      break;
    }
  }
  const auto sets_total = [](const Adjustment& each) { return !each.problem && each.points != 0; };
  if (student.total && std::ranges::any_of(student.adjustments, sets_total)) {
    parts.push_back(fmt::format("The teacher made the total {} of {}.",
                                format_score(*student.total, student.max_total),
                                format_points(student.max_total)));
  }
  return as_html(classroom::as_own_summary("Results. " + join(parts, " ")));
}

/// Whether writing `text` would lower the cell's mark, or replace a teacher's own entry such as EX.
bool loses_by(const std::string& old, const std::string& text) {
  if (old.empty() || old == "-" || to_lower(old) == to_lower(text)) return false;
  const std::optional<double> before = classroom::parse_sheet_number(old);
  const std::optional<double> now = classroom::parse_sheet_number(text);
  return !before || !now || *before > *now;
}

class GradebookFiller {
 public:
  GradebookFiller(const classroom::Gradebook& book, const classroom::Class& students,
                  const Grading& grading)
      : book_(book),
        roster_(book.roster),
        grading_(grading),
        groups_(students, grading),
        summary_{.column = roster_.titles().at(book.column), .points = book.points} {}

  ImportFile fill() {
    if (comment_column_) summary_.summaries = 0;
    for (size_t person = 0; person < roster_.people.size(); ++person) fill_row(person);
    for (const size_t place : book_.pairing.students_without_a_row(grading_.students.size())) {
      summary_.not_in_gradebook.push_back(grading_.label(grading_.students[place]));
    }
    doubt_duplicates();
    doubt_scale();
    doubt_worksheet();
    return {roster_.sheet.edited(edits_), std::move(summary_)};
  }

 private:
  /// A row that took a student's mark.
  struct Filled {
    size_t person = 0;
    const classroom::StudentMarks* student = nullptr;
    std::string text;
  };

  /// The name that the list of doubts has for the student.
  static std::string subject(const classroom::StudentMarks& marks) {
    return classroom::Student{.id = marks.id, .name = marks.name}.label();
  }

  void fill_row(size_t index) {
    const classroom::Person& person = roster_.people[index];
    const auto repeat = book_.pairing.repeats.find(index);
    const bool is_repeat = repeat != book_.pairing.repeats.end();
    const std::optional<size_t> place = book_.pairing.students[is_repeat ? repeat->second : index];
    const bool is_canvas = roster_.site == classroom::Layout::canvas;
    if (!place) summary_.not_graded.push_back(person.label());
    if (is_canvas && (place ? groups_.leaves_out(*place, summary_) : groups_.has_any())) {
      edits_.push_back({.row = person.row, .removes_row = true});
      return;
    }
    if (!place) return;
    const classroom::StudentMarks& student = grading_.students[*place];
    std::string text = student.excused && is_canvas ? "EX" : "";
    const double points = book_.points.value_or(grading_.max_total());
    if (const std::optional<double> total = grading_.total_out_of(points, student)) {
      text = format_score(*total, points);
      std::ranges::replace(text, '.', book_.decimal_mark);
    }
    if (!is_repeat && text.empty()) {
      summary_.left_blank.push_back(grading_.label(student) +
                                    (student.excused ? " (excused)" : " (JE)"));
    } else if (!is_repeat) {
      ++summary_.filled;
    }
    if (const std::string old = roster_.cell(person, book_.column); loses_by(old, text)) {
      summary_.doubts.push_back({.cause = "A mark in the gradebook was lowered or replaced",
                                 .path = subject(student),
                                 .reason = fmt::format("had {} in the gradebook, and now has {}",
                                                       old, text.empty() ? "no mark" : text),
                                 .override_keys = classroom::parse_sheet_number(old)
                                                      ? engine::manual_score
                                                      : "excused: true",
                                 .students = {student.id}});
    }
    edits_.push_back({person.row, book_.column, text});
    filled_.push_back({index, &student, std::move(text)});
    add_summary(person, student);
  }

  /// A summary from an earlier grading is always renewed, or the upload would keep its old marks.
  void add_summary(const classroom::Person& person, const classroom::StudentMarks& student) {
    if (!comment_column_ || *comment_column_ <= book_.column) return;
    const std::string old = roster_.cell(person, *comment_column_);
    if (old.empty() ? !book_.takes_summaries : !classroom::is_own_summary(old)) return;
    edits_.push_back({person.row, *comment_column_,
                      summary_comment(classroom::student_view(grading_, student, {}))});
    summary_.summaries = summary_.summaries.value_or(0) + 1;
  }

  /// The keys by which a course site finds a student. It takes rows that share one for one
  /// person's.
  static std::vector<std::string> import_keys(const classroom::Person& person) {
    std::vector<std::string> keys;
    if (!person.lms_id.empty()) return {"site " + person.lms_id};
    if (contains(person.email, '@')) keys.push_back(classroom::id_key(person.email));
    if (!person.ids.empty()) keys.push_back("id " + classroom::id_key(person.ids.front()));
    return keys;
  }

  void doubt_duplicates() {
    std::map<std::string, std::set<size_t>> people;
    for (size_t person = 0; person < roster_.people.size(); ++person) {
      for (const std::string& key : import_keys(roster_.people[person])) people[key].insert(person);
    }
    for (const Filled& row : filled_) {
      if (book_.pairing.repeats.contains(row.person)) continue;
      std::set<size_t> same;
      for (const std::string& key : import_keys(roster_.people[row.person])) {
        same.insert(people[key].begin(), people[key].end());
      }
      if (same.size() < 2) continue;
      const auto line_of = [&](size_t person) {
        return std::to_string(roster_.sheet.rows[roster_.people[person].row].line);
      };
      const bool has_all =
          std::ranges::count(filled_, row.student, &Filled::student) == std::ssize(same);
      summary_.doubts.push_back(
          {.cause = "The gradebook has duplicate rows",
           .path = subject(*row.student),
           .reason = fmt::format("lines {} of {} are duplicates, with one address or id, and {} "
                                 "was given the mark",
                                 join(transformed(same, line_of), " and "), roster_.sheet.file,
                                 has_all ? "each" : "only line " + line_of(row.person)),
           .remedy = "Keep one row, or correct the one that is another student's.",
           .students = {row.student->id}});
    }
  }

  /// Adds the doubt if any row passes the test, with the students of those that do.
  void doubt_rows(Doubt doubt, const auto& test) {
    doubt.path = roster_.sheet.file;
    for (const Filled& row : filled_) {
      if (test(row)) doubt.students.push_back(row.student->id);
    }
    if (!doubt.students.empty()) summary_.doubts.push_back(std::move(doubt));
  }

  void doubt_scale() {
    const auto is_above = [](double most) {
      return [most](const Filled& row) { return classroom::parse_sheet_number(row.text) > most; };
    };
    if (book_.is_moodle_gradebook && !book_.points) {
      doubt_rows({.cause = "The gradebook does not say what the assignment is out of",
                  .reason = fmt::format("the marks are out of {}, and were not scaled. If the "
                                        "maximum in Moodle is less, Moodle caps every higher mark "
                                        "at it without a word",
                                        format_points(grading_.max_total())),
                  .remedy = "Give the assignment's maximum in Moodle with --gradebook-points, or "
                            "give its grading worksheet instead."},
                 is_above(0));
    } else if (book_.stated_points > 0 && book_.points > book_.stated_points) {
      doubt_rows(
          {.cause = "Marks are above the gradebook's maximum",
           .reason = fmt::format("the column is out of {}, but the marks were scaled to {}{}",
                                 format_points(*book_.stated_points), format_points(*book_.points),
                                 roster_.site == classroom::Layout::moodle
                                     ? ". Moodle will skip a mark above the maximum"
                                     : ""),
           .remedy = "Leave out --gradebook-points."},
          is_above(*book_.stated_points));
    } else if (book_.points &&
               (roster_.site == classroom::Layout::moodle || book_.is_moodle_gradebook)) {
      doubt_rows({.cause = "Marks are above the gradebook's maximum",
                  .reason = fmt::format("adjustments take these marks above {}, and Moodle will {}",
                                        format_points(*book_.points),
                                        book_.is_moodle_gradebook ? "cap them" : "skip their rows"),
                  .remedy = "Lower the adjustments, or give the extra points in Moodle."},
                 is_above(*book_.points));
    }
  }

  void doubt_worksheet() {
    const std::vector<classroom::WorksheetRow> rows = classroom::read_worksheet(roster_);
    if (rows.empty()) return;
    const auto old_mark = [&](const Filled& row) {
      return classroom::parse_sheet_number(roster_.cell(roster_.people[row.person], book_.column));
    };
    for (const bool is_new : {true, false}) {
      doubt_rows({.cause = "Moodle will skip rows of the worksheet",
                  .reason = fmt::format("'Grade can be changed' is No, so Moodle will skip these "
                                        "rows, whose marks are {}. Their grades are locked or "
                                        "overridden in the gradebook, as after an import there",
                                        is_new ? "new" : "the same as before"),
                  .remedy = "Clear 'Overridden' or 'Locked' in Moodle's gradebook and download the "
                            "worksheet again, or give the gradebook's export with --gradebook.",
                  .may_change_mark = is_new},
                 [&](const Filled& row) {
                   return rows[row.person].is_locked &&
                          (old_mark(row) != classroom::parse_sheet_number(row.text)) == is_new;
                 });
    }
    if (std::ranges::none_of(rows, &classroom::WorksheetRow::has_comment)) return;
    Doubt doubt{.cause = "Uploading the worksheet flattens feedback comments",
                .path = roster_.sheet.file,
                .reason =
                    "Moodle exports a comment without its formatting and line breaks, and "
                    "the upload would put that in place of the comment",
                .remedy =
                    "To keep the comments as they are, delete the whole column 'Feedback "
                    "comments' from the filled copy. An emptied cell would erase one.",
                .may_change_mark = false};
    for (size_t person = 0; person < rows.size(); ++person) {
      if (!rows[person].has_comment) continue;
      const std::optional<size_t> place = book_.pairing.students[person];
      doubt.students.push_back(place ? grading_.students[*place].id
                                     : roster_.people[person].label());
    }
    summary_.doubts.push_back(std::move(doubt));
  }

  const classroom::Gradebook& book_;
  const classroom::Roster& roster_;
  const Grading& grading_;
  classroom::CanvasGroups groups_;
  classroom::GradebookSummary summary_;
  std::vector<classroom::CellEdit> edits_;
  std::vector<Filled> filled_;
  std::optional<size_t> comment_column_ = classroom::worksheet_comment_column(roster_);
};

}  // namespace

ImportFile canvas_import_csv(const classroom::Class& students, const Grading& grading,
                             const std::string& column, std::optional<double> points) {
  const double most = grading.max_total();
  const double scale = most > 0 ? points.value_or(most) : most;
  classroom::GradebookSummary summary{.column = column, .points = scale};
  std::string text = fmt::format("{}{}{}{}\n", canvas_header, text_cell(column), canvas_points_row,
                                 format_points(scale));
  const classroom::CanvasGroups groups(students, grading);
  const std::vector<std::string> own_ids =
      transformed(students.students, &classroom::Student::lms_id);
  std::set<std::string> uploaders;
  for (size_t place = 0; place < grading.students.size(); ++place) {
    const classroom::StudentMarks& marks = grading.students[place];
    const classroom::Student& student = students.students[place];
    if (groups.leaves_out(place, summary)) continue;
    // Canvas gives the uploader's mark to the whole group, so that row stands in for members whose
    // ids are not known.
    const bool is_by_group = student.lms_id.empty() && !marks.excused;
    const std::string& id = is_by_group ? student.uploader : student.lms_id;
    if (id.empty() || !std::ranges::all_of(id, is_digit)) {
      summary.not_in_gradebook.push_back(grading.label(marks));
      continue;
    }
    const std::optional<double> total = grading.total_out_of(scale, marks);
    const std::string mark = total ? format_score(*total, scale) : marks.excused ? "EX" : "";
    if (!is_by_group || (!contains(own_ids, id) && uploaders.insert(id).second)) {
      text += join({text_cell(is_by_group ? student.group : marks.name), id, "", mark}, ",") + "\n";
    }
    if (mark.empty()) {
      summary.left_blank.push_back(grading.label(marks) + " (JE)");
    } else {
      ++summary.filled;
    }
  }
  return {marked_if_needed(text), std::move(summary)};
}

bool is_canvas_import(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return text.starts_with(canvas_header) && text.find(canvas_points_row) == text.find('\n') &&
         contains(text, '\n');
}

ImportFile fill_gradebook(const classroom::Gradebook& book, const classroom::Class& students,
                          const Grading& grading) {
  return GradebookFiller(book, students, grading).fill();
}

}  // namespace judge::report
