#include "app/grade/out.hpp"

#include <unistd.h>

#include <cerrno>
#include <string>
#include <vector>

#include "app/grade/request.hpp"
#include "base/error.hpp"
#include "classroom/source_copies.hpp"
#include "report/html/pages.hpp"

namespace judge::app {
namespace {

bool is_our_json(const fs::path& path) {
  const std::string start = start_of_file(path);
  return start.starts_with('{') && start.find("\"schema\"") < 10 &&
         start.find("\"max_total\"") != std::string::npos;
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
  std::error_code ignored;
  const bool has_our_page = report::is_our_page(out / report::class_page_file);
  const bool is_our_folder = has_our_page || is_our_json(out / results_file) ||
                             fs::exists(out / classroom::sources_marker, ignored);
  refuse_unless_ours(out / results_file, is_our_folder);
  refuse_unless_ours(out / marks_file, is_our_folder && has_our_header(out / marks_file));
  if (!import_file.empty()) refuse_unless_ours(import_file, is_our_folder);
  refuse_unless_ours(out / report::class_page_file, has_our_page);

  const fs::path folder = out / report::student_pages_folder;
  refuse_unless_ours(folder, fs::is_directory(folder, ignored));
  std::vector<classroom::StudentMarks> named;
  named.reserve(students.students.size());
  for (const classroom::Student& student : students.students)
    named.push_back({student.id, student.name});
  for (const std::string& name : report::page_names(named)) {
    refuse_unless_ours(folder / name, report::is_our_page(folder / name));
  }
}

void require_writable_folder(const fs::path& folder) {
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (!failure && ::access(folder.c_str(), W_OK | X_OK) == 0) return;
  if (!failure) failure.assign(errno, std::generic_category());
  throw Error({display_path(folder)}, "cannot write the results here: " + failure.message(),
              "Choose another folder with --out.");
}

}  // namespace judge::app
