#include "app/grade/out.hpp"

#include <unistd.h>

#include <cerrno>
#include <set>
#include <string>
#include <vector>

#include "app/grade/grade.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/update.hpp"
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

/// A spreadsheet that saves the file again, with the teacher's edits, mostly changes the header
/// too.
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

  const fs::path folder = out / report::student_pages_folder;
  refuse_unless_ours(folder, folder_exists(folder));
  std::vector<classroom::StudentMarks> named;
  named.reserve(students.students.size());
  for (const classroom::Student& student : students.students)
    named.push_back({student.id, student.name});
  for (const std::string& name : report::page_names(named)) {
    refuse_unless_ours(folder / name, is_our_page(folder / name));
  }
}

void write_pages(const Grading& grading, const std::vector<Language>& languages,
                 const fs::path& out, engine::Workers& workers) {
  const fs::path folder = out / report::student_pages_folder;
  const std::vector<std::string> names = report::page_names(grading.students);
  remove_abandoned(folder);
  // First, for a file system that takes a new name in another letter case for the old one.
  if (fs::is_directory(folder)) {
    const std::set<std::string> current(names.begin(), names.end());
    for (const fs::directory_entry& entry : list_folder(folder)) {
      const fs::path& path = entry.path();
      const bool is_stale = path.extension() == ".html" && !current.contains(path.filename());
      if (is_stale && is_our_page(path)) fs::remove(path);
    }
  }
  workers.for_each(names.size() + 1, [&](size_t index) {
    if (index == 0) return write_file(out / report::class_page_file, report::class_page(grading));
    update_file(folder / names[index - 1], report::student_page(classroom::student_view(
                                               grading, grading.students[index - 1], languages)));
  });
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
