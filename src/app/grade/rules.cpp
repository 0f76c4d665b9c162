#include "app/grade/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/strings.hpp"
#include "base/yaml/writing.hpp"
#include "classroom/download/scan.hpp"
#include "classroom/feedback.hpp"
#include "classroom/marks/overrides_sheet.hpp"
#include "classroom/roster/names.hpp"
#include "classroom/roster/worksheet.hpp"
#include "report/csv/csv.hpp"

namespace judge::app {
namespace {

constexpr std::string_view canvas_import_name = "canvas-import.csv";

std::string filled_name(const fs::path& gradebook) {
  return gradebook.stem().string() + "-filled.csv";
}

bool holds_same_file(const std::vector<fs::path>& files, const fs::path& file) {
  std::error_code ignored;
  return std::ranges::any_of(
      files, [&](const fs::path& other) { return fs::equivalent(other, file, ignored); });
}

/// Lists each file only once, or its adjustments would count twice.
std::vector<fs::path> overrides_files(const Workspace& workspace, const GradeRequest& request) {
  std::vector<fs::path> files;
  for (const std::string& name : request.overrides) {
    const fs::path file = workspace.locate(name);
    if (!name.empty() && !holds_same_file(files, file)) files.push_back(file);
  }
  if (!std::ranges::all_of(files, classroom::is_named_as_a_sheet)) return files;
  if (const fs::path own = classroom::own_overrides_file(workspace.course()); !own.empty())
    files.insert(files.begin(), own);
  return files;
}

void refuse_replacing(const fs::path& sheet, const fs::path& written) {
  std::error_code ignored;
  if (!fs::equivalent(sheet, written, ignored)) return;
  throw Error({display_path(sheet)}, "the results would replace this file",
              "Move it, or choose another folder with --out.");
}

/// Pairs the class with the site's own export before the roster. The export has the numbers that
/// the download uses, and so tells apart namesakes that the roster cannot. Groups come from
/// Moodle's worksheet if it has them, and otherwise from the roster, since Canvas's export has
/// none.
void consult_export(const classroom::Roster& book, const classroom::Roster& roster,
                    classroom::Layout layout, classroom::Enrolment& enrolment) {
  if (book.site != layout) return;
  if (!book.has_groups) enrolment.split_groups(roster);
  enrolment.pair_with(book);
}

/// Whether the copy has only rows of the export, but for the cells in this column.
bool is_filled_copy(const classroom::Sheet& copy, const classroom::Sheet& original, size_t column) {
  const auto other_cells = [&](const classroom::SheetRow& row) {
    std::vector<std::string> cells = transformed(row.cells, &classroom::SheetCell::text);
    cells.resize(std::max(cells.size(), column + 1));
    cells[column].clear();
    for (std::string& cell : cells) {
      if (classroom::is_own_summary(cell)) cell.clear();
    }
    while (cells.size() > column + 1 && cells.back().empty()) cells.pop_back();
    return cells;
  };
  const auto rows = transformed(original.rows, other_cells);
  const std::set known(rows.begin(), rows.end());
  return !copy.rows.empty() && std::ranges::all_of(copy.rows, [&](const classroom::SheetRow& row) {
    return known.contains(other_cells(row));
  });
}

}  // namespace

classroom::KnownPeople people_in_sheets(const Workspace& workspace, const GradeRequest& request) {
  classroom::KnownPeople known;
  std::set<std::string> site_ids;
  for (const std::string& name : {request.roster, request.gradebook}) {
    if (name.empty()) continue;
    std::vector<classroom::Person> people;
    try {
      people =
          classroom::read_roster(workspace.locate(name), {}, workspace.course().encoding).people;
    } catch (const Error&) {
      continue;
    }
    for (const classroom::Person& person : people) {
      if (!person.lms_id.empty()) site_ids.insert(classroom::id_key(person.lms_id));
      for (const std::string& id : person.ids) known.ids.insert(classroom::id_key(id));
      for (const std::string& key : classroom::name_keys(person.name)) known.names.insert(key);
      for (const std::string& group : person.groups) known.names.insert(plain_key(group));
    }
  }
  // The site's own ids are used alone if there are any. Other ids may be student numbers, which
  // students put at the start of their files' names.
  if (!site_ids.empty()) known.ids = std::move(site_ids);
  return known;
}

GradeRules::GradeRules(const Workspace& workspace, const GradeRequest& request,
                       const std::vector<CourseProblem>& problems, classroom::Class& students)
    : workspace_(workspace),
      request_(request),
      out_(workspace.locate(request.out)),
      class_(students),
      rules_(workspace.course(), request.assignment, problems) {
  classroom::Enrolment enrolment(students, problems.size());
  std::optional<classroom::Roster> roster;
  classroom::Pairing enrolled;
  if (!request.roster.empty()) {
    roster = read_sheet(request.roster);
    if (!request.gradebook.empty())
      consult_export(read_sheet(request.gradebook), *roster, students.layout, enrolment);
    enrolled = enrolment.enrol(*roster);
  }
  if (!request.gradebook.empty()) {
    open_export(problems, roster);
    gradebook_->pairing = enrolment.pair_with(gradebook_->roster);
  } else if ((request.gradebook_points || !request.gradebook_column.empty()) &&
             students.layout != classroom::Layout::canvas) {
    throw Error("there is no gradebook to fill", "Give the course site's export with --gradebook.");
  }
  // Moodle numbers its participants anew for each assignment, so only one sheet is asked.
  if (gradebook_ && gradebook_->roster.site) {
    address_pages(gradebook_->roster, gradebook_->pairing, problems, students);
  } else {
    address_pages(roster.value_or(classroom::Roster()), enrolled, problems, students);
  }
  if (roster && !has_earlier_import())
    refuse_replacing(workspace.locate(request.roster), import_file());
  read_decisions(problems, enrolment);
  if (roster) rules_.add_worksheet(*roster, enrolled);
  if (gradebook_) rules_.add_worksheet(gradebook_->roster, gradebook_->pairing);
  rules_.assess_lateness(students);
  rules_.mark_those_judged_in_full(students);
}

fs::path GradeRules::import_file() const {
  if (gradebook_) return out_ / filled_name(request_.gradebook);
  return class_.layout == classroom::Layout::canvas ? out_ / canvas_import_name : fs::path();
}

bool GradeRules::has_earlier_import() const {
  const fs::path file = import_file();
  if (file.empty() || !file_exists(file)) return false;
  if (!gradebook_) return report::is_canvas_import(start_of_file(file));
  const classroom::Sheet& original = gradebook_->roster.sheet;
  try {
    return is_filled_copy(classroom::read_sheet(file, original.encoding.name, {}), original,
                          gradebook_->column);
  } catch (const Error&) {
    return false;
  }
}

classroom::Roster GradeRules::read_sheet(const std::string& name) const {
  const fs::path sheet = workspace_.locate(name);
  refuse_replacing(sheet, out_ / marks_file);
  return classroom::read_roster(sheet, class_, workspace_.course().encoding);
}

void GradeRules::open_export(const std::vector<CourseProblem>& problems,
                             const std::optional<classroom::Roster>& roster) {
  classroom::ColumnChoice choice{request_.gradebook_column};
  if (rules_.assignment() != nullptr) choice.names.push_back(rules_.assignment()->name);
  if (problems.size() == 1) choice.names.push_back(problems.front().id);
  classroom::Gradebook book = classroom::open_gradebook(read_sheet(request_.gradebook), choice);
  if (book.is_moodle_gradebook && roster && roster->site == classroom::Layout::moodle) {
    // The worksheet has the maximum that the gradebook's export lacks.
    if (const auto column = classroom::worksheet_maximum_column(*roster)) {
      book.points = classroom::parse_sheet_number(roster->cell(roster->people.front(), *column));
    }
  }
  if (request_.gradebook_points) book.points = request_.gradebook_points;
  // Work that is worth nothing, on either side, has no scale.
  const auto has_points = [](const CourseProblem& problem) { return problem.points > 0; };
  if (book.points == 0 || std::ranges::none_of(problems, has_points)) book.points.reset();
  book.takes_summaries = request_.gradebook_comments;
  if (book.takes_summaries && !classroom::worksheet_comment_column(book.roster)) {
    throw Error({book.roster.sheet.file}, "this is no Moodle worksheet with a column for comments",
                "Turn on the feedback type 'Feedback comments' in Moodle and download the "
                "worksheet again, or leave out --gradebook-comments.");
  }
  gradebook_ = std::move(book);
}

void GradeRules::address_pages(const classroom::Roster& sheet, const classroom::Pairing& pairing,
                               const std::vector<CourseProblem>& problems,
                               classroom::Class& students) {
  const bool is_served = students.layout == classroom::Layout::server;
  std::optional<classroom::Class> uploads;
  if (!request_.canvas_download.empty()) {
    if (!is_served) {
      throw Error("--canvas-download is only for work that was handed in to judge serve",
                  "Leave it out. To grade Canvas's download, give it in the place of the class.");
    }
    if (sheet.site != classroom::Layout::canvas) {
      throw Error("--canvas-download needs Canvas's gradebook, which tells whose each upload is",
                  "Give Canvas's export with --gradebook.");
    }
    uploads = classroom::scan_class(
        workspace_.locate(request_.canvas_download), workspace_.course(), problems,
        {.layout = classroom::Layout::canvas,
         .rules = {.any_source = problems.size() == 1},
         .names = {.encoding = request_.name_encoding},
         .known_people = [&] { return people_in_sheets(workspace_, request_); },
         .out = out_});
  }
  if (is_served)
    why_no_feedback_ = classroom::address_served_work(sheet, pairing, std::move(uploads), students);
}

void GradeRules::read_decisions(const std::vector<CourseProblem>& problems,
                                classroom::Enrolment& enrolment) {
  std::vector<classroom::Override> entries;
  const auto counts = [&](const classroom::Override& entry) { return rules_.concerns(entry); };
  for (const fs::path& file : overrides_files(workspace_, request_)) {
    const auto more = classroom::read_overrides(file, workspace_.course(), problems);
    if (classroom::is_named_as_a_sheet(file) && std::ranges::none_of(more, counts)) {
      warnings_.push_back(display_path(file) +
                          " changes nothing, since no row of it is filled in for this work.");
    }
    append(entries, more);
  }
  for (const classroom::Override& entry : entries) {
    // Those who are excused have often handed in nothing, and only the gradebook knows them.
    if (gradebook_ && (entry.excused || entry.score || entry.adjust) && rules_.concerns(entry) &&
        enrolment.find(entry.student).empty()) {
      enrolment.add_named(entry.student, gradebook_->roster, gradebook_->pairing);
    }
  }
  for (const classroom::Override& entry : entries) rules_.add_override(entry, enrolment, class_);
}

void GradeRules::adjust_marks(Grading& grading) const {
  rules_.apply(class_, grading);
  append(grading.warnings, warnings_);
  const auto has_private_text = [](const classroom::StudentMarks& student) {
    return !student.comments.empty() ||
           std::ranges::any_of(student.adjustments, [](const classroom::Adjustment& each) {
             return each.kind != classroom::Adjustment::Kind::late;
           });
  };
  if (class_.layout == classroom::Layout::canvas && request_.roster.empty() && !gradebook_ &&
      std::ranges::any_of(grading.students, has_private_text)) {
    grading.warnings.push_back(fmt::format(
        "Without --gradebook, a group looks like one student. If this is group work, give the "
        "gradebook before you upload {}, or every member will read your comments and reasons.",
        classroom::feedback_zip_name(class_)));
  }
}

std::string GradeRules::column_title(const Grading& grading) const {
  if (!request_.gradebook_column.empty()) return request_.gradebook_column;
  if (assignment() != nullptr) return assignment()->name;
  return join(ids_of(grading.problems), " ");
}

std::vector<classroom::DoubtGroup> GradeRules::needs_a_look(std::vector<Doubt> doubts) const {
  const bool needs_name = workspace_.course().assignments.size() > 1 && assignment() != nullptr;
  for (Doubt& doubt : doubts) {
    std::string& keys = doubt.override_keys;
    if (keys.ends_with(engine::manual_score)) keys += ", reason: REASON";
    if (keys.empty() || !needs_name) continue;
    keys = fmt::format("assignment: {}, {}", trim(YamlDraft(assignment()->name).text()), keys);
  }
  return classroom::list_doubts(doubts, class_);
}

void GradeRules::write_marking_sheet(Grading& grading) const {
  const fs::path file = out_ / marking_sheet_file;
  const std::string text =
      report::marking_sheet(grading, assignment() != nullptr ? assignment()->name : "");
  if (file_exists(file) && read_file(file) == text) return;
  if (!name_exists(file) || !classroom::is_filled_in(file, workspace_.course().encoding))
    return write_file(file, text);
  const bool is_used = holds_same_file(overrides_files(workspace_, request_), file);
  grading.doubts.push_back(
      {.cause = "The marking sheet has been filled in where it lies",
       .path = display_path(file),
       .reason = is_used ? "was applied, and was not replaced by a fresh one"
                         : "was not applied, and was not replaced by a fresh one",
       .remedy = "Move it out of the folder of results, and give it with --overrides.",
       .may_change_mark = !is_used});
}

std::optional<File> GradeRules::make_import(Grading& grading) const {
  grading.why_no_feedback = why_no_feedback_;
  const fs::path file = import_file();
  std::optional<File> made;
  if (!file.empty()) {
    const report::ImportFile import =
        gradebook_ ? report::fill_gradebook(*gradebook_, class_, grading)
                   : report::canvas_import_csv(class_, grading, column_title(grading),
                                               request_.gradebook_points);
    made = {file, import.bytes};
    classroom::GradebookSummary& summary = grading.gradebook.emplace(import.summary);
    summary.file = display_path(file);
    if (rules_.is_partial()) {
      grading.warnings.push_back(fmt::format("The marks in {} are for only a part of {}.",
                                             summary.file, assignment()->name));
    }
    rules_.drop_settled(summary.doubts, class_);
    append(grading.doubts, summary.doubts);
  }
  for (const fs::directory_entry& entry : list_folder(out_)) {
    const std::string name = entry.path().filename();
    const bool is_an_import = name.ends_with(filled_name({})) || name == canvas_import_name ||
                              name.ends_with(classroom::feedback_zip_ending);
    if (!is_an_import || name == file.filename() || name == classroom::feedback_zip_name(class_))
      continue;
    grading.warnings.push_back(display_path(entry.path()) +
                               " is from an earlier grading, and may hold old marks.");
  }
  return made;
}

}  // namespace judge::app
