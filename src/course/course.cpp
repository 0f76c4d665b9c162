#include "course/course.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/archive/archive.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/plain_words.hpp"
#include "base/strings.hpp"
#include "course/problem_names.hpp"

namespace judge::course {
namespace {

constexpr size_t most_course_problems = 10'000;
constexpr size_t most_assignments = 1000;

std::string read_file_name(const Yaml& value, std::string_view stream) {
  if (!value || value.text() == stream) return {};
  const std::string& name = value.text();
  if (name.empty() || name.starts_with('.') || name.size() > 200 ||
      name.find_first_of(std::string_view("/\\\0", 3)) != std::string::npos) {
    value.fail(fmt::format("'{}' cannot be the name of a program's file", printable_line(name)),
               "Write a plain name without a folder, such as sum.in.");
  }
  return name;
}

FileIo read_file_io(const Yaml& map) {
  map.allow_keys({"input", "output", "mode"});
  FileIo files{read_file_name(map["input"], "stdin"), read_file_name(map["output"], "stdout")};
  if (files.is_used() && to_lower(files.input) == to_lower(files.output)) {
    map.fail("the input and the output are the same file", "Give them different names.");
  }
  if (const Yaml mode = map["mode"]) {
    const std::vector<std::string> modes{"strict", "lenient"};
    if (!contains(modes, to_lower(mode.text()))) {
      mode.fail("unknown mode for files", suggest(mode.text(), modes));
    }
    files.is_lenient = to_lower(mode.text()) == "lenient";
  }
  return files;
}

std::string read_encoding(const Yaml& value) {
  if (!is_encoding_name(value.text())) {
    value.fail(fmt::format("unknown encoding '{}'", printable_line(value.text(), 60)),
               "Give a name from 'iconv --list', such as GBK, CP949, CP932, BIG5, CP1252 or CP850. "
               "UTF-16 is recognised without this key.");
  }
  return value.text();
}

size_t read_give_up_after(const Yaml& map, size_t otherwise) {
  const Yaml value = map["give_up_after"];
  if (!value) return otherwise;
  const std::string text = value.is_scalar() ? to_lower(value.text()) : "";
  const std::int64_t count = parse_integer(text).value_or(0);
  if (count <= 0 && text != "never") {
    value.fail("'give_up_after' must be a number of timeouts in a row",
               "Write a whole number above 0, such as 5, or 'never' to run every test.");
  }
  return static_cast<size_t>(count);
}

std::optional<bool> hides_secret_inputs(const Yaml& map, std::optional<bool> otherwise) {
  const Yaml value = map["failing_inputs"];
  if (!value) return otherwise;
  const std::string rule = plain_key(value.text());
  if (rule != "any" && rule != "notsecret") {
    value.fail(
        fmt::format("unknown rule for failing inputs '{}'", printable_line(value.text(), 60)),
        "Write 'not-secret' to show students only inputs that are no secret test, or 'any'.");
  }
  return rule != "any";
}

/// Reads points, a full score or a weight. `what` names it in an error.
double read_amount(const Yaml& value, std::string_view what) {
  constexpr double largest = 1e9;
  const double amount = value.number();
  if (amount < 0 || amount > largest) {
    value.fail(fmt::format("{} cannot be {}", what, value.text()),
               "Write a number from 0 to 1000000000.");
  }
  return amount;
}

LimitOverride read_limits(const Yaml& map, const std::vector<std::string>& keys) {
  map.allow_keys(keys);
  LimitOverride limits;
  if (const Yaml time = map["time"]) limits.time = time.duration();
  if (const Yaml memory = map["memory"]) limits.memory = memory.bytes();
  return limits;
}

Credit read_credit(const Yaml& value) {
  Credit credit{.where = value.where()};
  if (!value) return credit;
  if (!value.is_map()) {
    const std::string kind = to_lower(join(value.texts(), ", "));
    if (kind != "per-test" && kind != "all-or-nothing") {
      const std::string nearest = suggest(kind, {"all-or-nothing", "per-test"});
      value.fail(fmt::format("unknown kind of credit '{}'", printable_line(kind, 60)),
                 nearest + " Or give test groups with their weights: {small: 30, large: 70}.");
    }
    credit.kind = kind == "per-test" ? Credit::Kind::per_test : Credit::Kind::all_or_nothing;
    return credit;
  }
  credit.kind = Credit::Kind::per_group;
  double sum = 0;
  for (const auto& [group, weight] : value.entries()) {
    const std::string name = full_group_name(group.text());
    if (credit.weights.contains(name)) {
      group.fail(fmt::format("the group '{}' has two weights", printable_line(name)), "Keep one.");
    }
    sum += credit.weights[name] = read_amount(weight, "a weight");
  }
  if (sum == 0) value.fail("no group has a weight", "Give at least one a weight above 0.");
  return credit;
}

fs::path without_final_slash(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

/// YAML makes a setting that is indented too little look like a problem of that name. This refuses
/// it, and also a bare value where a problem's settings should be.
void refuse_stray_setting(const Yaml::Entry& entry, const std::vector<CourseProblem>& above) {
  const auto& [key, value] = entry;
  const std::vector<std::string> settings = {
      "path",     "names",   "points",        "credit",    "full_score",
      "encoding", "prompts", "give_up_after", "penalties", "failing_inputs"};
  const auto is_setting = [&](const Yaml::Entry& inner) {
    return contains(settings, inner.key.text());
  };
  const bool is_inner_map = (key.text() == "credit" || key.text() == "penalties") &&
                            value.is_map() && std::ranges::none_of(value.entries(), is_setting);
  const bool is_names = key.text() == "names" && value.is_list();
  if (!value.is_scalar() && !is_inner_map && !is_names) return;
  if (is_setting(entry)) {
    key.fail(fmt::format("'{}' stands level with the problems' ids", key.text()),
             fmt::format("Indent it further, below {}.",
                         above.empty() ? "its problem's id" : "'" + above.back().id + ":'"));
  }
  const std::string text = printable_line(value.text(), 60);
  if (contains(text, ':')) return;
  value.fail(
      fmt::format("expected the settings of '{}', but found '{}'", printable_line(key.text()),
                  text),
      fmt::format("Say what it is: {{{}: {}}}.", parse_number(text) ? "points" : "path", text));
}

CourseProblem read_course_problem(const Yaml::Entry& entry, const Course& course) {
  const auto& [key, value] = entry;
  const std::string& id = key.text();
  if (id.empty() || id.starts_with('.') || contains(id, '/') || printable_line(id) != id) {
    key.fail(fmt::format("'{}' cannot be a problem's id", printable_line(id)),
             "Students name their files after it. Use a plain name, and give the folder as path.");
  }
  value.allow_keys({"path", "points", "credit", "full_score", "limits", "files", "names",
                    "encoding", "prompts", "give_up_after", "penalties", "failing_inputs"});
  CourseProblem problem{
      .id = id, .is_listed = true, .credit = read_credit(value["credit"]), .where = key.where()};
  const Yaml path = value["path"];
  problem.path =
      without_final_slash(course.file.parent_path() / (path ? path.text() : "problems/" + id));
  if (const Yaml points = value["points"]) problem.points = read_amount(points, "points");
  if (const Yaml full = value["full_score"]) {
    problem.full_score = read_amount(full, "a full score");
    if (problem.full_score == 0) full.fail("a full score cannot be 0", "Write a number above 0.");
    if (value["credit"])
      full.fail("'credit' replaces the package's scores", "Keep one of the two.");
  }
  problem.limits = read_limits(value["limits"], {"time", "memory"});
  if (const Yaml files = value["files"]) problem.files = read_file_io(files);
  problem.encoding = value["encoding"] ? read_encoding(value["encoding"]) : course.encoding;
  problem.ignores_prompts = ignores_prompts(value, course.ignores_prompts);
  problem.hides_secret_inputs = hides_secret_inputs(value, course.hides_secret_inputs);
  problem.give_up_after = read_give_up_after(value, course.give_up_after);
  problem.penalties = read_penalties(value, course.penalties);
  return problem;
}

AttemptRule read_attempt_rule(const Yaml& value) {
  const std::vector<std::string> names = attempt_rule_names();
  const auto found = std::ranges::find(names, to_lower(value.text()));
  if (found == names.end()) value.fail("unknown rule for attempts", suggest(value.text(), names));
  return static_cast<AttemptRule>(found - names.begin());
}

Assignment read_assignment(const Yaml::Entry& entry, const std::vector<std::string>& ids) {
  const auto& [key, value] = entry;
  value.allow_keys({"problems", "due", "timezone", "site_timezone", "late", "attempt", "commit",
                    "opens", "closes", "max_attempts", "feedback"});
  const Yaml listed = value.required("problems");
  Assignment assignment{.name = key.text()};
  for (const Yaml& item : listed.is_scalar() ? std::vector{listed} : listed.items()) {
    const std::string& id = item.text();
    if (!contains(ids, id)) {
      item.fail(fmt::format("unknown problem '{}'", printable_line(id)),
                ids.empty() ? "List it under 'problems:' first." : suggest(id, ids));
    }
    if (contains(assignment.problems, id)) {
      item.fail(fmt::format("the problem '{}' is listed twice", id), "Keep one.");
    }
    assignment.problems.push_back(id);
  }
  if (const Yaml rule = value["attempt"]) assignment.attempt = read_attempt_rule(rule);
  if (assignment.problems.empty()) listed.fail("this assignment has no problems", "List some.");
  assignment.deadline = read_deadline(value);
  assignment.opening = read_opening(value, assignment.deadline);
  if (const Yaml commit = value["commit"]) {
    if (plain_key(commit.text()) != "beforedeadline") {
      commit.fail(fmt::format("unknown rule for commits '{}'", printable_line(commit.text(), 60)),
                  "Write 'before-deadline', or remove the key to grade the files as they are.");
    }
    if (!assignment.deadline)
      commit.fail("'commit' needs a deadline", "Add one, such as 'due: 2026-10-31 20:00'.");
    assignment.grades_commits = true;
  }
  return assignment;
}

Course read_course(const fs::path& file, const Yaml& yaml) {
  yaml.allow_keys({"title", "encoding", "prompts", "give_up_after", "penalties", "failing_inputs",
                   "limits", "languages", "frameworks", "problems", "assignments"});
  Course course{.file = file};
  if (const Yaml title = yaml["title"]) course.title = title.text();
  if (const Yaml encoding = yaml["encoding"]) course.encoding = read_encoding(encoding);
  course.ignores_prompts = ignores_prompts(yaml, false);
  course.hides_secret_inputs = hides_secret_inputs(yaml, std::nullopt);
  course.give_up_after = read_give_up_after(yaml, 0);
  course.penalties = read_penalties(yaml);
  const LimitOverride limits = read_limits(yaml["limits"], {"time", "memory", "output"});
  const Yaml output = yaml["limits"]["output"];
  course.limits = limits.over({});
  if (output) course.limits.output = output.bytes();
  course.states_time_limit = limits.time.has_value();
  course.states_memory_limit = limits.memory.has_value();
  course.states_output_limit = static_cast<bool>(output);
  course.languages = language::load_languages(yaml["languages"]);
  course.frameworks = language::load_frameworks(yaml["frameworks"]);
  const std::vector<Yaml::Entry> problems = problem_entries(yaml["problems"]);
  if (problems.size() > most_course_problems) {
    yaml["problems"].fail("the course has more than " + count_of(most_course_problems, "problem"),
                          "List only those that you use.");
  }
  std::set<std::string> listed;
  for (const Yaml::Entry& entry : problems) {
    refuse_stray_setting(entry, course.problems);
    if (const std::string& id = entry.key.text(); !listed.insert(id).second) {
      entry.key.fail(fmt::format("the problem '{}' is listed twice", id), "Keep one.");
    }
    course.problems.push_back(read_course_problem(entry, course));
  }
  read_problem_names(problems, course);
  const Yaml assignments = yaml["assignments"];
  if (assignments.entries().size() > most_assignments) {
    assignments.fail("the course has more than " + count_of(most_assignments, "assignment"),
                     "Give each term a judge.yaml of its own.");
  }
  const std::vector<std::string> ids = ids_of(course.problems);
  for (const Yaml::Entry& entry : assignments.entries()) {
    course.assignments.push_back(read_assignment(entry, ids));
  }
  return course;
}

fs::path find_course_file(const fs::path& start) {
  for (fs::path folder = without_final_slash(fs::absolute(start));; folder = folder.parent_path()) {
    if (name_exists(folder / "judge.yaml")) return folder / "judge.yaml";
    if (name_exists(folder / "judge.yml")) {
      throw Error({display_path(folder / "judge.yml")}, "judge does not read a file of this name",
                  "Rename it to judge.yaml.");
    }
    if (!folder.has_relative_path()) return {};
  }
}

[[noreturn]] void fail_unknown_problem(const Course& course, const std::string& name) {
  const std::string shown = printable_line(name);
  if (contains(name, '/')) {
    throw Error({shown}, "there is no such folder",
                "Give the folder of a problem package, or an id from judge.yaml.");
  }
  std::string remedy = suggest(name, ids_of(course.problems));
  if (course.file.empty()) {
    remedy = "Give the folder of a problem package, or the course's judge.yaml with --config.";
  } else if (remedy.empty() || name_exists(course.file.parent_path() / "problems" / name)) {
    remedy = fmt::format("List it under 'problems:' in {}, or give its folder.",
                         display_path(course.file));
  }
  throw Error(fmt::format("unknown problem '{}'", shown), remedy);
}

}  // namespace

std::string full_group_name(std::string name) {
  while (name.ends_with('/')) name.pop_back();
  const std::string top = name.substr(0, name.find('/'));
  return top == "sample" || top == "secret" ? name : "secret/" + name;
}

std::vector<std::string> ids_of(const std::vector<CourseProblem>& problems) {
  std::vector<std::string> ids(problems.size());
  std::ranges::transform(problems, ids.begin(), &CourseProblem::id);
  return ids;
}

std::vector<Yaml::Entry> problem_entries(const Yaml& problems) {
  if (!problems.is_list()) return problems.entries();
  std::vector<Yaml::Entry> entries;
  for (const Yaml& item : problems.items()) {
    if (item.is_scalar()) {
      entries.push_back({item, Yaml::parse("", item.where().file)});
    } else {
      append(entries, item.entries());
    }
  }
  return entries;
}

bool ignores_prompts(const Yaml& map, bool otherwise) {
  const Yaml value = map["prompts"];
  if (!value) return otherwise;
  const std::string rule = to_lower(value.text());
  if (rule != "ignore" && rule != "wrong") {
    value.fail(fmt::format("unknown rule for prompts '{}'", printable_line(value.text(), 60)),
               "Write 'ignore' to accept answers amid prompts and labels, or 'wrong'.");
  }
  return rule == "ignore";
}

Course load_course(const fs::path& config, const fs::path& start) {
  fs::path file = config.empty() ? find_course_file(start) : fs::absolute(config);
  if (file.empty()) return read_course({}, Yaml::parse("", "judge.yaml"));
  if (!config.empty() && folder_exists(file)) file /= "judge.yaml";
  const Yaml yaml = Yaml::load(file);
  // Links are resolved, so that a path such as "../pool" means what it means to a shell in that
  // folder.
  return read_course(fs::canonical(file.parent_path()) / file.filename(), yaml);
}

std::optional<std::string> zipped_package_id(const fs::path& file) {
  if (to_lower(file.extension().native()) == ".kpp") return file.stem().string();
  return archive_stem(file.filename().native());
}

CourseProblem find_problem(const Course& course, const std::string& id_or_path,
                           const fs::path& folder) {
  for (const CourseProblem& problem : course.problems) {
    if (problem.id == id_or_path) return problem;
  }
  std::error_code ignored;
  if (id_or_path.empty() || !path_exists(folder / id_or_path)) {
    for (const CourseProblem& problem : course.problems) {
      if (!contains(id_or_path, '/') &&
          contains(transformed(problem.names, key_of_name), key_of_name(id_or_path)))
        return problem;
    }
    fail_unknown_problem(course, id_or_path);
  }
  fs::path path = fs::absolute(folder / id_or_path);
  if (contains(split_words("problem.yaml problem.xml config.yaml config.yml"), path.filename())) {
    path = path.parent_path();
  }
  for (const CourseProblem& problem : course.problems) {
    if (fs::equivalent(problem.path, path, ignored)) return problem;
  }
  std::string id = without_final_slash(path).filename();
  if (!folder_exists(path)) id = zipped_package_id(path).value_or(id);
  return {.id = printable_line(id),
          .path = fs::weakly_canonical(path, ignored),
          .encoding = course.encoding,
          .ignores_prompts = course.ignores_prompts,
          .give_up_after = course.give_up_after,
          .penalties = course.penalties,
          .hides_secret_inputs = course.hides_secret_inputs};
}

const Assignment& find_assignment(const Course& course, const std::string& name) {
  std::vector<std::string> names;
  for (const Assignment& assignment : course.assignments) {
    if (assignment.name == name) return assignment;
    names.push_back(assignment.name);
  }
  throw Error(fmt::format("unknown assignment '{}'", printable_line(name)),
              names.empty() ? "List it under 'assignments:' in judge.yaml." : suggest(name, names));
}

}  // namespace judge::course
