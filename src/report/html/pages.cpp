#include "report/html/pages.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"

namespace judge::report {
namespace {

/// Letters of any script stay, so that the teacher can tell whose page it is.
std::string safe_stem(std::string_view text) {
  constexpr size_t longest = 100;
  std::string stem;
  while (!text.empty() && stem.size() < longest) {
    const CodePoint point = first_code_point(text);
    const std::string character(text.substr(0, std::max<size_t>(point.size, 1)));
    const char lower = to_lower(character).front();
    const bool is_plain = is_digit(lower) || is_ascii_letter(lower) ||
                          (!stem.empty() && (lower == '-' || lower == '.'));
    const bool is_safe = is_plain || (point.size > 1 && printable(character) == character);
    if (is_safe || !stem.ends_with('_')) stem += is_safe ? character : "_";
    text.remove_prefix(character.size());
  }
  const std::string first = to_lower(stem.substr(0, stem.find('.')));
  const bool is_port = first.size() == 4 && is_digit(first[3]) &&
                       (first.starts_with("com") || first.starts_with("lpt"));
  const bool is_device = is_port || contains(split_words("con prn aux nul"), first);
  return stem.empty() || is_device ? "_" + stem : stem;
}

}  // namespace

bool is_our_page(const fs::path& path) {
  return start_of_file(path).substr(0, 512).find(R"(<meta name="generator" content="judge">)") !=
         std::string::npos;
}

std::vector<std::string> page_names(const std::vector<classroom::StudentMarks>& students) {
  std::vector<std::string> names;
  std::map<std::string, size_t> uses;
  for (const classroom::StudentMarks& student : students) {
    names.push_back(safe_stem(student.file_stem()));
    ++uses[to_lower(names.back())];
  }
  for (size_t index = 0; index < names.size(); ++index) {
    // No stem has a plus sign.
    if (uses[to_lower(names[index])] > 1) {
      names[index] += "+" + sha256(students[index].id).hex().substr(0, 12);
    }
    names[index] += ".html";
  }
  return names;
}

void write_pages(const Grading& grading, const std::vector<Language>& languages,
                 const fs::path& out, engine::Workers& workers) {
  const fs::path folder = out / student_pages_folder;
  const std::vector<std::string> names = page_names(grading.students);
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
    if (index == 0) return write_file(out / class_page_file, class_page(grading));
    write_file(folder / names[index - 1], student_page(classroom::student_view(
                                              grading, grading.students[index - 1], languages)));
  });
}

}  // namespace judge::report
