#include "app/grade/out.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <set>
#include <string>
#include <vector>

#include "app/grade/grade.hpp"
#include "base/archive/zip.hpp"
#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/update.hpp"
#include "classroom/feedback.hpp"
#include "classroom/source_copies.hpp"
#include "report/html/pages.hpp"
#include "report/json/json.hpp"

namespace judge::app {
namespace {

bool is_our_page(const fs::path& path) {
  return start_of_file(path).substr(0, 512).find(R"(<meta name="generator" content="judge">)") !=
         std::string::npos;
}

bool is_our_json(const fs::path& path) {
  const std::string start = start_of_file(path);
  return start.starts_with('{') && start.find("\"schema\"") < 10 &&
         contains(start, "\"max_total\"");
}

/// This also detects most edits by a teacher, since a spreadsheet that saves the file tends to
/// change the header too.
bool has_our_header(const fs::path& path) {
  std::string header = start_of_file(path);
  if (header.starts_with("\xEF\xBB\xBF")) header.erase(0, 3);
  header = header.substr(0, header.find('\n'));
  return header.starts_with("id,name,") && header.ends_with(",total");
}

void refuse_unless_ours(const fs::path& path, bool is_ours) {
  if (is_ours || !name_exists(path)) return;
  throw Error({display_path(path)},
              "judge did not write this file, and the results would replace it",
              "Move it away, or choose another folder with --out.");
}

void remove_other_pages(const fs::path& folder, const std::set<std::string>& current) {
  if (!fs::is_directory(folder)) return;
  remove_abandoned(folder);
  for (const fs::directory_entry& entry : list_folder(folder)) {
    const fs::path& path = entry.path();
    const bool is_stale = path.extension() == ".html" && !current.contains(path.filename());
    if (is_stale && is_our_page(path)) fs::remove(path);
  }
}

}  // namespace

void require_own_results(const fs::path& out, const classroom::Class& students,
                         const fs::path& import_file) {
  const bool has_our_page = is_our_page(out / report::class_page_file);
  const bool is_our_folder = has_our_page || is_our_json(out / results_file) ||
                             path_exists(out / classroom::sources_marker);
  refuse_unless_ours(out / results_file, is_our_folder);
  refuse_unless_ours(out / marks_file, is_our_folder && has_our_header(out / marks_file));
  if (!import_file.empty()) refuse_unless_ours(import_file, is_our_folder);
  refuse_unless_ours(out / report::class_page_file, has_our_page);

  if (const std::string zip = classroom::feedback_zip_name(students); !zip.empty())
    refuse_unless_ours(out / zip, is_our_folder);

  std::vector<classroom::StudentMarks> named;
  named.reserve(students.students.size());
  for (const classroom::Student& student : students.students)
    named.push_back({student.id, student.name});
  const std::vector<std::string> names = report::page_names(named);
  for (const fs::path& folder :
       {out / report::student_pages_folder, out / report::staff_pages_folder}) {
    refuse_unless_ours(folder, folder_exists(folder));
    for (const std::string& name : names)
      refuse_unless_ours(folder / name, is_our_page(folder / name));
  }
}

void write_pages(const Grading& grading, const std::vector<Language>& languages,
                 const fs::path& out, engine::Workers& workers) {
  const fs::path for_students = out / report::student_pages_folder;
  const fs::path for_staff = out / report::staff_pages_folder;
  const std::vector<std::string> names = report::page_names(grading.students);
  std::set<std::string> with_staff_page;
  for (size_t index = 0; index < names.size(); ++index) {
    if (report::has_staff_page(grading.students[index])) with_staff_page.insert(names[index]);
  }
  // Old pages are removed first. On a file system that ignores letter case, a new page could
  // otherwise keep an old page's name, and be removed in its place.
  remove_other_pages(for_students, {names.begin(), names.end()});
  remove_other_pages(for_staff, with_staff_page);
  workers.for_each(names.size() + 1, [&](size_t index) {
    if (index == 0) return write_file(out / report::class_page_file, report::class_page(grading));
    const classroom::StudentMarks& student = grading.students[index - 1];
    const std::string& name = names[index - 1];
    update_file(for_students / name,
                report::student_page(classroom::student_view(grading, student, languages)));
    if (with_staff_page.contains(name))
      update_file(for_staff / name, report::staff_page(grading, student, name));
  });
}

std::optional<File> make_feedback_zip(const classroom::Class& students, Grading& grading,
                                      const std::vector<Language>& languages, const fs::path& out) {
  const std::string name = classroom::feedback_zip_name(students);
  if (name.empty()) return std::nullopt;
  const classroom::FeedbackPlan plan = classroom::plan_feedback(students);
  ZipWriter zip;
  std::vector<std::string> unheard;
  for (const auto& [file_name, members, group, has_unknown_members] : plan.deliveries) {
    const classroom::StudentView view =
        group.empty()
            ? classroom::student_view(grading, grading.students[members.front()], languages)
            : classroom::group_view(grading, group, members, has_unknown_members, languages);
    zip.add(file_name, report::student_page(view));
    size_t shown = view.comments.size();
    for (const classroom::ProblemView& problem : view.problems) shown += problem.comments.size();
    for (const size_t member : members) {
      if (grading.students[member].comments.size() > shown)
        unheard.push_back(grading.label(grading.students[member]));
    }
  }
  if (!unheard.empty()) {
    grading.warnings.push_back(
        fmt::format("A whole group gets one page, so {} lacks the comments for {}. Send those "
                    "pages from {}/, or give every member the same comment.",
                    name, printable_line(join(unheard, "; "), 300), report::student_pages_folder));
  }
  grading.feedback = classroom::FeedbackSummary{display_path(out / name), plan.deliveries.size()};
  for (const auto& [place, reason] : plan.left_out)
    grading.feedback->left_out.push_back({grading.label(grading.students[place]), reason});
  return File{out / name, zip.finish()};
}

void require_writable_folder(const fs::path& folder) {
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (!failure && ::access(folder.c_str(), W_OK | X_OK) == 0) return;
  if (!failure) failure.assign(errno, std::generic_category());
  throw Error({display_path(folder)}, "cannot write the results here: " + failure.message(),
              "Choose another folder with --out.");
}

PendingResults::PendingResults(const fs::path& target, const Grading& grading)
    : target_(target), pending_(target.parent_path() / ".results.json.pending") {
  try {
    if (file_exists(target_)) {
      // Marks that their owner made private stay private.
      write_file(pending_, "");
      fs::permissions(pending_, fs::status(target_).permissions());
    }
    write_file_in_pieces(pending_,
                         [&](const PieceSink& sink) { report::write_grading_json(grading, sink); });
  } catch (const Error&) {
    discard();
    throw;
  }
}

void PendingResults::discard() const {
  std::error_code ignored;
  fs::remove(pending_, ignored);
}

}  // namespace judge::app
