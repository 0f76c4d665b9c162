#include "package/group_hints.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <set>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "base/yaml/yaml.hpp"
#include "course/course.hpp"
#include "package/loaders.hpp"
#include "package/problem.hpp"
#include "package/tree.hpp"

namespace judge::package {
namespace {

constexpr size_t most_hinted_groups = 200;

/// Reads a text as one line, since its line ends only show how it was wrapped in the file.
std::string read_student_text(const Yaml& value, size_t most_bytes) {
  if (!value) return {};
  const std::string text = join(split_words(value.text()), " ");
  if (text.size() > most_bytes) {
    value.fail("this text is longer than " + count_of(most_bytes, "byte"), "Shorten it.");
  }
  return printable_line(text);
}

GroupHint read_group_hint(const Yaml& key, const Yaml& body) {
  if (!body.is_map()) {
    key.fail(fmt::format("the group '{}' has no keys", printable_line(key.text())),
             "Write 'title:' and 'hint:' below its name, and indent them.");
  }
  body.allow_keys({"title", "hint", "tests"});
  GroupHint group{.name = printable_line(course::full_group_name(key.text())),
                  .title = read_student_text(body["title"], 200),
                  .hint = read_student_text(body["hint"], 2000)};
  if (group.title.empty()) group.title = read_student_text(key, 200);
  const Yaml tests = body["tests"] ? body["tests"] : key;
  for (const Yaml& item : tests.is_scalar() ? std::vector{tests} : tests.items()) {
    group.tests.push_back({course::full_group_name(item.text()), item.where()});
  }
  if (group.tests.empty()) tests.fail("this names no test", "List some, or remove 'tests'.");
  return group;
}

bool fits_name(const std::string& pattern, const std::string& name) {
  return pattern == name ||
         ::fnmatch(pattern.c_str(), name.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
}

/// Adds the tests of the score group with this name. A subtask of Polygon or Hydro may count tests
/// whose names put them in another group.
void add_scored_tests(const std::string& pattern, const ScoreGroup& group,
                      std::set<size_t>& places) {
  if (group.name == pattern) {
    for (const ScoredTest& test : group.tests) places.insert(test.index);
  }
  for (const ScoreGroup& part : group.groups) add_scored_tests(pattern, part, places);
}

std::set<size_t> tests_fitting(const std::string& pattern, const Problem& problem) {
  std::set<size_t> places;
  for (size_t index = 0; index < problem.tests.size(); ++index) {
    const Test& test = problem.tests[index];
    if (test.is_in(pattern) || fits_name(pattern, test.name)) places.insert(index);
  }
  if (problem.scoring) add_scored_tests(pattern, *problem.scoring, places);
  return places;
}

/// The names that a mistyped pattern may have meant: first the groups, and then the tests.
std::vector<std::string> names_to_offer(const Problem& problem) {
  std::vector<std::string> names;
  for (const Test& test : problem.tests) {
    const std::string folder = test.name.substr(0, test.name.rfind('/'));
    if (!contains(names, folder)) names.push_back(folder);
  }
  append(names, transformed(problem.tests, &Test::name));
  return names;
}

}  // namespace

std::vector<GroupHint> load_group_hints(PackageTree& tree) {
  const auto file = tree.find_in_any_case("hints.yaml");
  if (!file) {
    for (const char* slip : {"hints.yml", "hint.yaml", "hints.yaml.txt", "generators/hints.yaml"}) {
      const auto misnamed = tree.find_in_any_case(slip);
      if (!misnamed) continue;
      throw Error({shown_path(misnamed->path)}, "judge does not read this file",
                  "Name it hints.yaml, and put it at the top of the package.");
    }
    return {};
  }
  const Yaml yaml = Yaml::load(file->path);
  if (yaml.entries().size() > most_hinted_groups) {
    yaml.fail("this has more than " + count_of(most_hinted_groups, "group"), "Join some.");
  }
  return transformed(yaml.entries(), [](const Yaml::Entry& entry) {
    return read_group_hint(entry.key, entry.value);
  });
}

std::vector<size_t> tests_of(const GroupHint& group, const Problem& problem) {
  std::set<size_t> places;
  for (const GroupHint::Pattern& pattern : group.tests) {
    places.merge(tests_fitting(pattern.text, problem));
  }
  return {places.begin(), places.end()};
}

void warn_of_stray_hints(Problem& problem) {
  // A copy for students has lost its secret tests on purpose.
  if (!problem.has_secret_tests()) return;
  for (const GroupHint& group : problem.group_hints) {
    for (const GroupHint::Pattern& pattern : group.tests) {
      if (!tests_fitting(pattern.text, problem).empty()) continue;
      std::string remedy = did_you_mean(pattern.text, names_to_offer(problem));
      if (remedy.empty()) remedy = "Name a group, or list names and patterns under 'tests'.";
      warn(
          problem, pattern.where,
          fmt::format("no group or test is called '{}'. {}", printable_line(pattern.text), remedy));
    }
  }
}

}  // namespace judge::package
