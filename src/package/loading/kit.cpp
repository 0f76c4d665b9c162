// A practice kit brings the course's rules along in a judge.yaml, since a student has no course.

#include <algorithm>
#include "language/own_sanitizers.hpp"
#include "package/load.hpp"
#include "package/loaders.hpp"

namespace judge::package {

void take_rules_of_kit(const PackageTree& tree, Problem& problem) {
  const auto rules = tree.find("judge.yaml");
  if (!rules) return;
  const Yaml yaml = Yaml::load(rules->path);
  problem.ignores_prompts = course::ignores_prompts(yaml, problem.ignores_prompts);
  problem.penalties = course::read_penalties(yaml, problem.penalties);
}

void take_compile_flags_of_kit(const fs::path& path, Course& course) {
  const bool is_packed = file_exists(path) && course::zipped_package_id(path);
  if (!is_packed && !file_exists(path / "judge.yaml")) return;
  const Problem kit =
      load_problem(course::find_problem(course, path), course, SecretTests::leave_out);
  if (!file_exists(kit.folder / "judge.yaml")) return;
  for (const Language& stated :
       language::load_languages(Yaml::load(kit.folder / "judge.yaml")["languages"])) {
    const auto own = std::ranges::find(course.languages, stated.id, &Language::id);
    if (own == course.languages.end() || stated.compile.empty()) continue;
    own->compile = stated.compile;
    // Only the compiler's name is kept, since the student has it in another place than the teacher.
    own->compile.front() = fs::path(stated.compile.front()).filename();
    own->warning_flags = stated.warning_flags;
    own->ignored_warnings = stated.ignored_warnings;
    language::fit_sanitizers_to_sandbox(*own);
  }
}

}  // namespace judge::package
