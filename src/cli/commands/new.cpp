#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <random>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "cli/init_files.hpp"
#include "cli/new_entry.hpp"
#include "cli/session.hpp"
#include "report/text/scaffold.hpp"

namespace judge::cli {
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

ExitStatus run_new(Session& session, const std::string& id) {
  require_plain_id(id);
  const Course& course = session.course();
  const auto listed = std::ranges::find(course.problems, id, &CourseProblem::id);
  bool is_listed = listed != course.problems.end();
  const fs::path folder = is_listed             ? listed->path
                          : course.file.empty() ? fs::absolute(id)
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
  std::string name = is_listed ? id : shell_quote(made.folder);
  if (!session.options().config.empty())
    name += " --config " + shell_quote(session.options().config);
  made.next = {{"judge gen " + name, "after a change: make the tests and their lock"},
               {"judge verify " + name, "check the package"},
               {"judge mutate " + name, "look for mistakes that the tests let through"}};
  print(session.wants_json() ? report::scaffold_json(made)
                             : report::render_scaffold(made, session.style()));
  return ExitStatus::all_is_well;
}

}  // namespace

Command new_command() {
  const auto id = std::make_shared<std::string>();
  return {.name = "new",
          .summary = "Start a problem from a small complete one, and list it in judge.yaml",
          .example = "judge new product",
          .arguments = {{.name = "ID",
                         .target = id.get(),
                         .help = "The problem's id, and the name of its folder",
                         .required = true}},
          .run = [id](Session& session) { return run_new(session, *id); }};
}

}  // namespace judge::cli
