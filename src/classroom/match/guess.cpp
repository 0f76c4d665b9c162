#include "classroom/match/guess.hpp"

#include <algorithm>
#include <vector>

#include "base/strings.hpp"
#include "course/problem_names.hpp"

namespace judge::classroom {
namespace {

/// The innermost folder that holds any name decides. The project starts at the outermost one that
/// agrees with it.
std::optional<Guess> guess_by_folders(const std::string& folders, const FileNames& names) {
  std::optional<Guess> guess;
  std::string path;
  for (const std::string& part : split(folders, '/')) {
    if (part.empty()) continue;
    path += part + "/";
    const std::vector<size_t> held = names.problems_in(part + "/");
    if (held.empty() || (guess && contains(held, guess->problem))) continue;
    guess = held.size() == 1 ? std::optional(Guess{held.front(), path}) : std::nullopt;
  }
  return guess;
}

std::optional<Guess> guess_in(const std::string& folders, const std::string& name,
                              const FileNames& names) {
  std::optional<Guess> by_folders = guess_by_folders(folders, names);
  const std::vector<size_t> held = names.problems_in(name);
  if (held.empty() || (by_folders && contains(held, by_folders->problem))) return by_folders;
  return held.size() == 1 ? std::optional(Guess{held.front()}) : std::nullopt;
}

}  // namespace

std::optional<Guess> guess_problem(const WorkFile& file, const FileNames& names) {
  return guess_in(file.folder, file.name, names);
}

bool is_named_as_a_test(const WorkFile& file) {
  return std::ranges::any_of(course::words_of_name(file.name), [](const std::string& word) {
    return word == "test" || word == "tests" || word == "tester";
  });
}

WorkFiles without_other_problems(const WorkFiles& files, const WorkFiles& starts,
                                 const std::string& top, std::size_t problem,
                                 const FileNames& names) {
  // A helper's name says what it does, and not which problem it is for.
  std::vector<std::string> other_folders;
  WorkFiles others;
  WorkFiles own;
  for (const WorkFile* start : starts) {
    const std::optional<Guess> guess =
        guess_in(start->folder.substr(top.size()), start->name, names);
    const bool is_other = guess && guess->problem != problem;
    (is_other ? others : own).push_back(start);
    if (is_other && !guess->folder.empty()) other_folders.push_back(top + guess->folder);
  }
  if (own.empty() || others.empty()) return files;
  WorkFiles needed;
  for (const WorkFile* start : own) append(needed, files_used_by(*start, files));
  WorkFiles kept = files;
  std::erase_if(kept, [&](const WorkFile* file) {
    const auto holds_it = [&](const std::string& each) { return file->folder.starts_with(each); };
    return (contains(others, file) || std::ranges::any_of(other_folders, holds_it)) &&
           !contains(needed, file);
  });
  return kept;
}

}  // namespace judge::classroom
