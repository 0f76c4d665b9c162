#pragma once

#include "course/course.hpp"
#include "tests/support/command.hpp"

namespace judge::test {

/// A judge.yaml in which every built-in language but `kept` needs a tool that is not there, which
/// spares `judge doctor` their self-tests.
inline std::string course_with_only(std::string_view kept) {
  std::string yaml = "languages:\n";
  for (const Language& language : language::load_languages(Yaml::parse("", ""))) {
    if (language.id == kept || language.id == language::binary_language) continue;
    yaml += "  " + language.id + ": {version: no-such-tool}\n";
  }
  return yaml;
}

/// The finding with this id in the JSON of `judge doctor`, or null.
inline Json finding_of(const Json& checkup, std::string_view id) {
  for (const char* list : {"levels", "languages", "frameworks", "host"}) {
    for (const Json& finding : checkup.at(list)) {
      if (finding["id"] == id) return finding;
    }
  }
  return {};
}

}  // namespace judge::test
