#include "report/html/pages.hpp"

#include <algorithm>
#include <map>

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

std::vector<std::string> page_names(const std::vector<classroom::StudentMarks>& students) {
  std::vector<std::string> names;
  std::map<std::string, size_t> uses;
  for (const classroom::StudentMarks& student : students) {
    names.push_back(safe_stem(student.file_stem()));
    ++uses[to_lower(names.back())];
  }
  for (size_t index = 0; index < names.size(); ++index) {
    // safe_stem never gives a plus sign, so the new name cannot clash with another.
    if (uses[to_lower(names[index])] > 1) {
      names[index] += "+" + sha256(students[index].id).hex().substr(0, 12);
    }
    names[index] += ".html";
  }
  return names;
}

}  // namespace judge::report
