#include "app/cluster/origin.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::app {
namespace {

void add_package_files(const fs::path& path, const std::set<fs::path>& left_out, Hasher& hasher) {
  if (fs::is_regular_file(path)) hasher.add(sha256(read_file(path)));
  // Links to folders are not followed. They stay inside the package, so their targets are hashed
  // anyway.
  if (!fs::is_directory(fs::symlink_status(path))) return;
  for (const fs::directory_entry& entry : list_folder(path)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') || name == "__pycache__" || left_out.contains(entry.path())) continue;
    add_package_files(entry.path(), left_out, hasher.add(name));
  }
}

void add_hand_in(const classroom::HandIn& hand_in, Hasher& hasher) {
  hasher.add(hand_in.path).add(hand_in.attempt).add(std::to_string(hand_in.days_late));
  hasher.add(hand_in.is_judged_in_full ? 1 : 0).add(hand_in.commit);
  try {
    const Submission submission = hand_in.read();
    hasher.add(submission.refusal).add(submission.notes).add(submission.files.size());
    for (const File& file : submission.files) hasher.add(file.name).add(sha256(file.content));
  } catch (const std::exception&) {
    hasher.add("unreadable");
  }
}

std::map<std::string, std::string> comparable_options(const ShareOrigin& origin) {
  std::map<std::string, std::string> options;
  for (const SpelledOption& option : spell_options(origin)) {
    // The course file is compared by its digest instead.
    if (option.name == "--config") continue;
    fs::path path = fs::path(option.value).lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
    std::string& text = options[option.name];
    text += (text.empty() ? "" : " ") + option.name;
    if (option.value.empty()) continue;
    text += " " + shell_quote(option.is_path ? path.filename().string() : option.value);
  }
  return options;
}

/// Describes the first option that differs, as in "--stress there, and no --stress here". Paths are
/// compared by their last part, since two machines may keep a file in different places.
std::string option_difference(const ShareOrigin& there, const ShareOrigin& here) {
  std::map<std::string, std::pair<std::string, std::string>> both;
  for (const auto& [name, text] : comparable_options(there)) both[name].first = text;
  for (const auto& [name, text] : comparable_options(here)) both[name].second = text;
  for (const auto& [name, texts] : both) {
    if (texts.first == texts.second) continue;
    return fmt::format("{} there, and {} here", texts.first.empty() ? "no " + name : texts.first,
                       texts.second.empty() ? "no " + name : texts.second);
  }
  return {};
}

std::vector<Share> read_shares(const std::vector<fs::path>& places) {
  std::vector<Share> shares;
  for (const fs::path& place : places) {
    std::vector<fs::path> files{place};
    if (fs::is_directory(place)) {
      files = share_files_in(place / shares_folder);
      if (files.empty()) files = share_files_in(place);
    }
    if (files.empty()) {
      throw Error({display_path(place)}, "there are no shares in here",
                  "Give the --out folder of judge grade --shard I/N.");
    }
    for (const fs::path& file : files) shares.push_back(read_share(file));
  }
  return shares;
}

void require_same_grading(const Share& share, const Share& first) {
  const Location where{display_path(share.file)};
  const std::string other = display_path(first.file);
  if (share.shard.count != first.shard.count) {
    throw Error(where,
                fmt::format("this is one of {}, but {} is one of {}",
                            count_of(share.shard.count, "share"), other, first.shard.count),
                "Remove the shares of the earlier grading.");
  }
  if (const std::string text = option_difference(first.origin, share.origin); !text.empty()) {
    throw Error(where, fmt::format("this share has other options than {}: {}", other, text),
                "Grade every share with the same options.");
  }
  for (const TimedLimit& timed : share.limits) {
    const auto same = std::ranges::find(first.limits, timed.problem, &TimedLimit::problem);
    if (same == first.limits.end() || same->limit == timed.limit) continue;
    throw Error(where,
                fmt::format("the time limit inferred for {} is {} in this share, but {} in {}",
                            timed.problem, base::to_string(timed.limit),
                            base::to_string(same->limit), other),
                "Grade the shares into one --out, or state a limit in the problem's entry in "
                "judge.yaml: limits: {time: 2s}");
  }
}

}  // namespace

Digest problem_digest(Engine& engine, const Problem& problem,
                      const std::vector<fs::path>& foreign) {
  Hasher hasher;
  hasher.add(problem.id);
  std::set<fs::path> left_out;
  for (const fs::path& path : foreign) left_out.insert(fs::weakly_canonical(path));
  // Generated tests lie in data/ on one machine, and in the cache on another.
  if (!problem.recipe.empty()) left_out.insert(problem.folder / "data");
  for (const Test& test : problem.tests) {
    hasher.add(test.name).add(test.args).add(test.checker_args);
    hasher.add(test.full_feedback ? "open" : "secret");
    if (!test.files.empty()) add_package_files(test.files, {}, hasher);
    for (const fs::path* file : {&test.input, &test.answer}) {
      hasher.add(engine.test_data.describe(problem, *file).digest);
      left_out.insert(*file);
    }
  }
  const auto add_group = [&](const auto& self, const package::ScoreGroup& group) -> void {
    hasher.add(fmt::format("{} {} {}", group.name, static_cast<int>(group.combine),
                           group.worth.value_or(-1)));
    hasher.add(group.needs);
    for (const package::ScoreGroup& part : group.groups) self(self, part);
  };
  if (problem.scoring) add_group(add_group, *problem.scoring);
  // A bare folder of tests may also hold unrelated files, so only its checker is added.
  if (problem.format != package::Format::bare) {
    add_package_files(problem.folder, left_out, hasher);
  } else if (problem.checker) {
    add_package_files(problem.checker->path, left_out, hasher);
  }
  return hasher.finish();
}

Digest work_digest(const classroom::Class& students,
                   const std::vector<classroom::Candidate>& candidates, Shard shard) {
  Hasher hasher;
  for (const classroom::Candidate& candidate : candidates) {
    if (!shard.holds(students.students[candidate.student])) continue;
    hasher.add(students.students[candidate.student].id).add(candidate.problem);
    add_hand_in(candidate.work.hand_in, hasher);
  }
  return hasher.finish();
}

std::vector<SpelledOption> spell_options(const ShareOrigin& origin) {
  // Names every member, so that a new one cannot be forgotten here.
  const auto& [submissions, out, assignment, problems, layout, attempt, name_encoding, roster,
               overrides, gradebook, column, points, stress, stress_runs, gradescope, no_diagnosis,
               comments, canvas_download] = origin.request;
  std::vector<SpelledOption> options{
      {"--assignment", assignment},
      {"--layout", std::string(layout ? to_string(*layout) : "")},
      {"--attempt", attempt ? course::attempt_rule_names()[static_cast<size_t>(*attempt)] : ""},
      {"--name-encoding", name_encoding},
      {"--roster", roster, true},
      {"--gradebook", gradebook, true},
      {"--gradebook-column", column},
      {"--gradebook-points", points ? fmt::format("{}", *points) : ""},
      {"--canvas-download", canvas_download, true},
      {"--stress-runs", stress_runs ? std::to_string(*stress_runs) : ""},
      {"--gradescope-results", gradescope, true},
      {"--config", origin.config, true},
      {"--sandbox", std::string(origin.level ? to_string(*origin.level) : "")}};
  std::erase_if(options, [](const SpelledOption& option) { return option.value.empty(); });
  for (const std::string& problem : problems) options.push_back({"--problem", problem, true});
  for (const std::string& file : overrides) options.push_back({"--overrides", file, true});
  if (comments) options.push_back({"--gradebook-comments"});
  if (stress) options.push_back({"--stress"});
  if (no_diagnosis) options.push_back({"--no-diagnosis"});
  return options;
}

std::string origin_difference(const ShareOrigin& there, const ShareOrigin& here,
                              const std::vector<CourseProblem>& problems) {
  if (const std::string text = option_difference(there, here); !text.empty()) {
    return "from a grading with other options: " + text;
  }
  if (there.course != here.course || there.problems.size() != here.problems.size()) {
    return "from another course, or judge.yaml has changed since";
  }
  for (size_t index = 0; index < problems.size(); ++index) {
    if (there.problems[index] == here.problems[index]) continue;
    return fmt::format("from another course, or the problem {} has changed since",
                       problems[index].id);
  }
  if (there.work == here.work) return {};
  return fmt::format("from another download than {}, or its students' work has changed since",
                     here.request.submissions);
}

std::vector<Share> read_whole_set(const std::vector<fs::path>& places) {
  std::vector<Share> shares = read_shares(places);
  std::ranges::stable_sort(shares, {}, [](const Share& share) { return share.shard.number; });
  std::map<size_t, const Share*> found;
  for (const Share& share : shares) {
    require_same_grading(share, shares.front());
    const auto [earlier, is_new] = found.emplace(share.shard.number, &share);
    if (is_new) continue;
    throw Error({display_path(share.file)},
                fmt::format("share {} is given twice: it is also {}", share.shard.name(),
                            display_path(earlier->second->file)),
                "Give each share once.");
  }
  std::vector<std::string> missing;
  for (Shard shard{1, shares.front().shard.count}; shard.number <= shard.count; ++shard.number) {
    if (!found.contains(shard.number)) missing.push_back(shard.name());
  }
  if (missing.empty()) return shares;
  throw Error(missing.size() == 1
                  ? fmt::format("share {} is missing", missing.front())
                  : fmt::format("shares {} are missing", shorten(join(missing, ", "), 200)),
              fmt::format("Grade with --shard {}, or give the folder that holds that share too.",
                          missing.front()));
}

}  // namespace judge::app
