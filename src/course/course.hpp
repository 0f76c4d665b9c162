#pragma once

// The course library reads judge.yaml into a Course: its problems, assignments, deadlines and
// penalties. It also reads the dates and times that teachers and course sites write, and works out
// how late a hand-in is.
//
// It reads judge.yaml and the time zone database, and looks whether the paths of problems exist. It
// writes no file, starts no process, uses no network and prints nothing. It never reads the clock:
// callers pass every time in.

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
  /// Whether judge.yaml lists the problem. If not, a scored package is reported on its own scale.
  bool is_listed = false;
  Credit credit;
  /// The score, on the package's own scale, that earns all the points. If it is empty, the
  /// package's maximum does.
  std::optional<double> full_score;
  /// These replace what the package states.
  LimitOverride limits;
  std::optional<FileIo> files;
  /// The encoding of sources and tests that are not Unicode. It comes from the entry, or else from
  /// the top of judge.yaml. Empty if neither states one.
  std::string encoding;
  /// Whether the entry, or else the top of judge.yaml, says `prompts: ignore`.
  bool ignores_prompts = false;
  /// After this many timeouts in a row, judging gives up. It comes from the entry, or else from the
  /// top of judge.yaml. 0 means that every test is run.
  std::size_t give_up_after = 0;
  /// The entry's own penalties, or else those at the top of judge.yaml.
  Penalties penalties;
  /// Where the entry stands. Empty for a problem given by path.
  Location where;
  /// Other names that a student's file or folder for it may have.
  std::vector<std::string> names;
  /// Whether the entry, or else the top of judge.yaml, says `failing_inputs: not-secret`. Empty if
  /// neither has the key.
  std::optional<bool> hides_secret_inputs;
};

/// Which of a student's attempts at a problem counts.
enum class AttemptRule { latest, first, best };

/// The names of the rules in judge.yaml, in the order of AttemptRule.
inline std::vector<std::string> attempt_rule_names() { return {"latest", "first", "best"}; }

struct Assignment {
  std::string name;
  std::vector<std::string> problems;
  std::optional<Deadline> deadline;
  AttemptRule attempt = AttemptRule::latest;
  /// Whether judge.yaml says `commit: before-deadline`. Such an assignment always has a deadline.
  bool grades_commits = false;
  Opening opening;
};

/// What judge.yaml says, over the built-in defaults.
struct Course {
  /// Empty when there is no judge.yaml.
  fs::path file;
  std::string title;
  /// The encoding of files that are not Unicode. Empty if judge.yaml does not say.
  std::string encoding;
  bool ignores_prompts = false;
  std::optional<bool> hides_secret_inputs;
  std::size_t give_up_after = 0;
  Penalties penalties;
  /// The limits for packages that state none.
  Limits limits;
  /// Whether judge.yaml gives a default time limit. If not, an ICPC package that states none gets
  /// one from its solutions.
  bool states_time_limit = false;
  bool states_memory_limit = false;
  bool states_output_limit = false;
  std::vector<Language> languages;
  std::vector<language::Framework> frameworks;
  /// In the order in which judge.yaml lists them.
  std::vector<CourseProblem> problems;
  std::vector<Assignment> assignments;
};

/// A group's full name, from the short one that a teacher may write: "secret/small" for "small".
std::string full_group_name(std::string name);

std::vector<std::string> ids_of(const std::vector<CourseProblem>& problems);

/// The ids and settings under `problems`, which is a map, or a list of ids and maps.
std::vector<Yaml::Entry> problem_entries(const Yaml& problems);

/// Whether the map's `prompts` key says `ignore`. Returns `otherwise` if there is no such key.
bool ignores_prompts(const Yaml& map, bool otherwise);

/// Loads `config`. If that is empty, loads the nearest judge.yaml in `start` or a folder above it.
/// If there is none, returns the defaults.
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
