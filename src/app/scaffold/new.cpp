#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <random>

#include "app/scaffold/files.hpp"
#include "app/scaffold/new_entry.hpp"
#include "app/scaffold/scaffold.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::app {
namespace {

void require_plain_id(const std::string& id) {
  constexpr size_t longest_id = 64;
  const auto is_plain = [](char c) {
    return is_digit(c) || is_ascii_letter(c) || c == '-' || c == '_';
  };
  if (!id.empty() && id.size() <= longest_id && id.front() != '-' &&
      std::ranges::all_of(id, is_plain)) {
    return;
  }
  throw Error(fmt::format("'{}' cannot be a problem's id", printable_line(id)),
              "Students name their files after it. Use a short name of letters, digits, - and _.");
}

/// Version 4, as in RFC 9562.
std::string random_uuid() {
  constexpr std::string_view digits = "0123456789abcdef";
  std::random_device random;
  std::string uuid = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";
  for (char& place : uuid) {
    if (place == 'x') place = digits[random() % 16];
    if (place == 'y') place = digits[8 + random() % 4];
  }
  return uuid;
}

/// False if the file is left as it was.
bool list_in_course(const fs::path& course_file, const std::string& id) {
  const fs::path file = fs::canonical(course_file);
  const std::optional<std::string> text = with_problem_listed(read_file(file), id);
  if (!text || ::access(file.c_str(), W_OK) != 0) return false;
  const fs::perms permissions = fs::status(file).permissions();
  write_file(file, *text);
  fs::permissions(file, permissions);
  return true;
}

}  // namespace

report::Scaffold new_problem(const Workspace& workspace, const std::string& id) {
  require_plain_id(id);
  const Course& course = workspace.course();
  const auto listed = std::ranges::find(course.problems, id, &CourseProblem::id);
  bool is_listed = listed != course.problems.end();
  const fs::path folder = is_listed             ? listed->path
                          : course.file.empty() ? workspace.locate(id)
                                                : course.file.parent_path() / "problems" / id;
  const std::string remedy = "Choose another id.";
  for (const char* ending : {"", ".zip", ".kpp"}) {
    const fs::path package = folder.string() + ending;
    if (!fs::exists(package) || (fs::is_directory(package) && fs::is_empty(package))) continue;
    throw Error({display_path(package)}, "this exists already, so nothing was written", remedy);
  }

  std::vector<File> files = embedded::starter_problem();
  for (File& file : files) {
    file.content = replace_all(replace_all(file.content, "@NAME@", id), "@UUID@", random_uuid());
  }
  report::Scaffold made{.folder = display_path(folder),
                        .files = create_files(folder, files, {}, remedy)};
  if (!is_listed && !course.file.empty()) {
    is_listed = list_in_course(course.file, id);
    const std::string file = display_path(course.file);
    made.notes.push_back(is_listed
                             ? fmt::format("Added {} to {}.", id, file)
                             : fmt::format("{} could not be edited. List {} under 'problems:' "
                                           "there yourself.",
                                           file, id));
  }
  made.notes.emplace_back(
      "It asks for the sum of a list. Make the statement, sample, schema and solutions your own.");
  made.problem = is_listed ? id : made.folder;
  return made;
}

}  // namespace judge::app
