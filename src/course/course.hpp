#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/yaml/yaml.hpp"
#include "course/deadline.hpp"
#include "course/limits.hpp"
#include "course/opening.hpp"
#include "course/penalties.hpp"
#include "language/framework.hpp"
#include "language/language.hpp"

namespace judge::course {

/// How passed tests turn into points.
struct Credit {
  /// by_package follows a scored package's own rules, and is all or nothing for any other.
  enum class Kind { by_package, all_or_nothing, per_test, per_group };

  Kind kind = Kind::by_package;
  /// For per_group: the weight of each test group, by its full name ("secret/small").
  std::map<std::string, double> weights;
  /// Where judge.yaml states it.
  Location where;
};

/// A problem's entry in judge.yaml, or the defaults for one given by path.
struct CourseProblem {
  std::string id;
  fs::path path;
  double points = 100;
  /// Otherwise a scored package is reported on its own scale.
  bool is_listed = false;
  Credit credit;
  /// The score on the package's own scale that earns all the points, if not its maximum.
  std::optional<double> full_score;
  /// These replace what the package states.
  LimitOverride limits;
  std::optional<FileIo> files;
  /// Of sources and tests that are not Unicode: the entry's own, else the course's, else empty.
  std::string encoding;
  /// `prompts: ignore`, on the entry or else at the top.
  bool ignores_prompts = false;
  /// Timeouts in a row, from the entry or else from the top. 0 if every test is run.
  std::size_t give_up_after = 0;
  /// The entry's own, or else the course's.
  Penalties penalties;
  /// Where the entry stands. Empty for a problem given by path.
  Location where;
  /// Other names that a student's file or folder for it may have.
  std::vector<std::string> names;
  /// `failing_inputs: not-secret`, on the entry or else at the top. Empty if neither has the key.
  std::optional<bool> hides_secret_inputs;
};

/// Which of a student's attempts at a problem counts.
enum class AttemptRule { latest, first, best };

/// In the order of the enumeration.
inline std::vector<std::string> attempt_rule_names() { return {"latest", "first", "best"}; }

struct Assignment {
  std::string name;
  std::vector<std::string> problems;
  std::optional<Deadline> deadline;
  AttemptRule attempt = AttemptRule::latest;
  /// `commit: before-deadline`. It then has a deadline.
  bool grades_commits = false;
  Opening opening;
};

/// What judge.yaml says, over the built-in defaults.
struct Course {
  /// Empty when there is no judge.yaml.
  fs::path file;
  std::string title;
  /// Of files that are not Unicode. Empty if judge.yaml does not say.
  std::string encoding;
  bool ignores_prompts = false;
  std::optional<bool> hides_secret_inputs;
  std::size_t give_up_after = 0;
  Penalties penalties;
  /// For packages that state none.
  Limits limits;
  /// Otherwise an ICPC package that states no time limit gets one from its solutions.
  bool states_time_limit = false;
  bool states_memory_limit = false;
  bool states_output_limit = false;
  std::vector<Language> languages;
  std::vector<language::Framework> frameworks;
  /// In the file's order.
  std::vector<CourseProblem> problems;
  std::vector<Assignment> assignments;
};

/// "secret/small" for "small", as a teacher may write it.
std::string full_group_name(std::string name);

std::vector<std::string> ids_of(const std::vector<CourseProblem>& problems);

/// The ids and settings under `problems`, which is a map, or a list of ids and maps.
std::vector<Yaml::Entry> problem_entries(const Yaml& problems);

/// Whether the `prompts` of a map says `ignore`, or else `otherwise` if it has none.
bool ignores_prompts(const Yaml& map, bool otherwise);

/// Loads `config` unless it is empty, else the nearest judge.yaml from `start` upwards, else the
/// defaults.
Course load_course(const fs::path& config, const fs::path& start);

/// "sum" for "sum.zip" or "sum.kpp". Empty if the name is not that of an archive.
std::optional<std::string> zipped_package_id(const fs::path& file);

/// What a user means by PROBLEM: an id from judge.yaml, a path from `folder`, or else one of a
/// problem's `names`. A path that leads to a listed problem yields that entry.
CourseProblem find_problem(const Course& course, const std::string& id_or_path,
                           const fs::path& folder = {});

const Assignment& find_assignment(const Course& course, const std::string& name);

}  // namespace judge::course

namespace judge {
using course::Course;
using course::CourseProblem;
}  // namespace judge
