#include "app/scaffold/scaffold.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <random>
#include <vector>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/yaml/yaml.hpp"

namespace judge::embedded {

/// judge.yaml, problems/ without generated data, and examples/class/.
std::vector<File> example_course();
/// The folder starter/, whose problem.yaml holds @NAME@ and @UUID@.
std::vector<File> starter_problem();
/// A folder for each language. They share the problem.yaml of starter/.
std::vector<File> starter_exercises();

}  // namespace judge::embedded

namespace judge::app {
namespace {

Yaml parse_course_text(const std::string& text) {
  return Yaml::parse(decode_text(text).text, "judge.yaml");
}

/// Every value with its path, so that two files can be compared.
void flatten(const Yaml& yaml, const std::string& path, std::vector<std::string>& values) {
  if (yaml.is_map()) {
    for (const auto& [key, value] : yaml.entries()) flatten(value, path + "/" + key.text(), values);
  } else if (yaml.is_list()) {
    for (const Yaml& item : yaml.items()) flatten(item, path + "/-", values);
  } else if (yaml || path.starts_with("/problems/")) {
    values.push_back(path + "=" + (yaml ? yaml.text() : ""));
  }
}

bool adds_only(const Yaml& before, const std::string& text, const std::string& id) {
  std::vector<std::string> old_values;
  std::vector<std::string> values;
  flatten(before, "", old_values);
  try {
    flatten(parse_course_text(text), "", values);
  } catch (const Error&) {
    return false;
  }
  const size_t added = std::erase(values, fmt::format("/problems/{}/points=100", id)) +
                       std::erase(values, "/problems/-=" + id);
  return added == 1 && values == old_values;
}

/// The possible texts of judge.yaml with the problem added, the likeliest first.
std::vector<std::string> listings_to_try(const std::string& text, const Yaml& course,
                                         const std::string& id) {
  const std::string newline = !contains(text, "\r\n") ? "\n" : "\r\n";
  const std::string ended = text.empty() || text.ends_with('\n') ? text : text + newline;
  const Yaml problems = course["problems"];
  const std::string key = id == "null" ? "'null'" : id;
  const std::string entry = problems.is_list() ? key : key + ": {points: 100}";
  const std::vector<Yaml::Entry>& sections = course.entries();
  const auto section = std::ranges::find_if(
      sections, [](const Yaml::Entry& each) { return each.key.text() == "problems"; });
  if (section == sections.end())
    return {fmt::format("{0}problems:{1}  {2}{1}", ended, newline, entry)};

  // The end of the section's last line that is neither blank nor a comment.
  const int first = section->key.where().line;
  const int next = section + 1 == sections.end() ? 0 : (section + 1)->key.where().line;
  size_t offset = 0;
  size_t end = 0;
  int number = 0;
  std::optional<std::string> indent;
  for (const std::string& line : split(ended, '\n')) {
    offset += line.size() + 1;
    const std::string_view content = trim(line);
    if (++number == next || content == "...") break;
    if (number < first || content.empty() || content.starts_with('#')) continue;
    if (end != 0 && !indent) indent = line.substr(0, line.find(content));
    end = offset;
  }
  std::vector<std::string> texts;
  if (problems && problems.is_flow()) {
    for (size_t place = end; place-- > 0;) {
      if (ended[place] != (problems.is_list() ? ']' : '}')) continue;
      const size_t after = ended.find_last_not_of(" \r\n", place - 1) + 1;
      const bool needs_comma = !contains(std::string_view(",[{"), ended[after - 1]);
      texts.push_back(std::string(ended).insert(after, (needs_comma ? ", " : "") + entry));
    }
    return texts;
  }
  return {
      std::string(ended).insert(end, fmt::format("{}{}{}{}", indent.value_or("  "),
                                                 problems.is_list() ? "- " : "", entry, newline))};
}

/// The text of a valid judge.yaml with one more problem at the end of its list, and every other
/// byte as it was. Empty if it is written in a way that cannot be added to, such as UTF-16.
std::optional<std::string> with_problem_listed(const std::string& text, const std::string& id) {
  if (contains(text, '\0')) return {};
  const Yaml course = parse_course_text(text);
  for (const std::string& listing : listings_to_try(text, course, id)) {
    if (adds_only(course, listing, id)) return listing;
  }
  return {};
}

/// This file marks a scaffold as unfinished. It is written first and removed last.
constexpr std::string_view unfinished_mark = ".judge-unfinished";

struct Link {
  std::string name;
  std::string target;
};

/// A dangling link counts as taken.
void require_free(const fs::path& path, const std::string& remedy) {
  if (name_exists(path)) {
    throw Error({display_path(path)}, "this exists already, so nothing was written", remedy);
  }
  for (fs::path above = path.parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (!name_exists(above) || folder_exists(above)) continue;
    throw Error({display_path(above)}, "this is not a folder, so nothing was written", remedy);
  }
}

/// Writes the files and links below the folder, and returns their names. If any is there already,
/// it throws with this remedy and writes nothing. The exception is a folder that has the mark of an
/// unfinished run: that gets what it lacks. The caller removes the mark.
std::vector<std::string> create_files(const fs::path& folder, const std::vector<File>& files,
                                      const std::vector<Link>& links, const std::string& remedy) {
  std::vector<std::string> names = transformed(files, &File::name);
  for (const Link& link : links) names.push_back(link.name);
  if (name_exists(folder / unfinished_mark)) {
    for (const std::string& name : names) remove_abandoned((folder / name).parent_path());
  } else {
    for (const std::string& name : names) require_free(folder / name, remedy);
    write_file(folder / unfinished_mark, "judge was cut short here. Run the command again.\n");
  }

  for (const File& file : files) {
    if (!name_exists(folder / file.name)) write_file(folder / file.name, file.content);
  }
  for (const Link& link : links) {
    const fs::path path = folder / link.name;
    fs::create_directories(path.parent_path());
    if (!name_exists(path) && ::symlink(link.target.c_str(), path.c_str()) != 0) {
      throw_errno("make the link " + display_path(path));
    }
  }
  return names;
}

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

std::vector<File> starter_files(const std::string& unit_tests) {
  std::vector<File> files = embedded::starter_problem();
  if (unit_tests.empty()) return files;
  std::erase_if(files, [](const File& file) { return file.name != "problem.yaml"; });
  std::vector<std::string> languages;
  for (File& file : embedded::starter_exercises()) {
    const std::string language = file.name.substr(0, file.name.find('/'));
    if (!contains(languages, language)) languages.push_back(language);
    if (language != to_lower(unit_tests)) continue;
    files.push_back({file.name.substr(language.size() + 1), std::move(file.content)});
  }
  if (files.size() > 1) return files;
  throw Error(fmt::format("there is no starting exercise for '{}'", printable_line(unit_tests)),
              suggest(unit_tests, languages));
}

/// False if the file is left as it was.
bool list_in_course(const fs::path& course_file, const std::string& id) {
  const fs::path file = fs::canonical(course_file);
  const std::optional<std::string> text = with_problem_listed(read_file(file), id);
  if (!text || ::access(file.c_str(), W_OK) != 0) return false;
  const fs::perms permissions = fs::status(file).permissions();
  remove_abandoned(file.parent_path());
  write_file(file, *text);
  fs::permissions(file, permissions);
  return true;
}

}  // namespace

report::Scaffold init_course(const fs::path& folder) {
  std::vector<File> files = embedded::example_course();
  std::vector<Link> links;
  std::vector<std::string> ids;
  for (const File& file : files) {
    if (!file.name.ends_with("/problem.yaml")) continue;
    const std::string& id = ids.emplace_back(fs::path(file.name).parent_path().filename());
    links.push_back({"solutions/" + id, "../problems/" + id + "/submissions"});
  }
  if (!name_exists(folder / ".gitignore")) files.push_back({".gitignore", "/graded/\n"});

  report::Scaffold made{
      .folder = display_path(folder),
      .files = create_files(folder, files, links, "Give a new or an empty folder."),
      .notes = {"judge.yaml lists the problems " + join(ids, ", ") + ".",
                "Their solutions are in solutions/, and invented classes are in examples/."}};
  fs::remove(folder / unfinished_mark);
  return made;
}

report::Scaffold new_problem(const Workspace& workspace, const std::string& id,
                             const std::string& unit_tests) {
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
    if (name_exists(package / unfinished_mark)) continue;
    if (!fs::exists(package) || (fs::is_directory(package) && fs::is_empty(package))) continue;
    throw Error({display_path(package)}, "this exists already, so nothing was written", remedy);
  }

  std::vector<File> files = starter_files(unit_tests);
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
  fs::remove(folder / unfinished_mark);
  made.notes.emplace_back(
      unit_tests.empty()
          ? "It asks for the sum of a list. Make the statement, sample, schema and solutions your "
            "own."
          : "It asks for a stack. Make the statement, tests and solutions your own.");
  if (!unit_tests.empty()) {
    made.notes.emplace_back("For partial marks, give it 'credit: per-test' in judge.yaml.");
  }
  made.problem = is_listed ? id : made.folder;
  return made;
}

}  // namespace judge::app
