#include "app/scaffold/new_entry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "base/yaml/yaml.hpp"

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

/// The texts that might be right, the likeliest first.
std::vector<std::string> listings_to_try(const std::string& text, const Yaml& course,
                                         const std::string& id) {
  const std::string newline = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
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

}  // namespace

std::optional<std::string> with_problem_listed(const std::string& text, const std::string& id) {
  if (contains(text, '\0')) return {};
  const Yaml course = parse_course_text(text);
  for (const std::string& listing : listings_to_try(text, course, id)) {
    if (adds_only(course, listing, id)) return listing;
  }
  return {};
}

}  // namespace judge::app
