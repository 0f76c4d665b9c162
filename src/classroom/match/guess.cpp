#include "classroom/match/guess.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include "base/strings.hpp"
#include "course/problem_names.hpp"

namespace judge::classroom {
namespace {

/// The innermost folder whose name holds a problem's name decides the problem. The program's folder
/// is the outermost one that names the same problem.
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

WorkFiles library_around(const WorkFile& file, const WorkFiles& pool, std::size_t problem,
                         const FileNames& names) {
  WorkFiles files = files_used_by(file, pool);
  const auto add = [&](const WorkFile& part, bool is_trial) {
    // A main function may also try out the work for other problems, so of the files that it uses,
    // only the headers are taken.
    for (const WorkFile* used : files_used_by(part, pool)) {
      const bool is_wanted = !is_trial || used == &part || used->is_header;
      if (is_wanted && used->original != file.original && !contains(files, used)) {
        files.push_back(used);
      }
    }
  };
  WorkFiles named = {&file};
  // The problem's header is added even if the source does not include it. The source may be empty,
  // or a template's header may include the source instead.
  const auto is_its_header = [&](const WorkFile* other) {
    return other->is_header && names.problem_of(other->name) == problem;
  };
  if (file.needs_main() && !file.is_java() && std::ranges::none_of(files, is_its_header)) {
    for (const WorkFile* other : pool) {
      if (is_its_header(other)) add(*other, false);
    }
  }
  std::ranges::copy_if(files, std::back_inserter(named), [&](const WorkFile* other) {
    return other->is_header && names.problems_in(other->name) == std::vector{problem};
  });
  for (const WorkFile* other : pool) {
    const std::optional<Guess> guess = guess_problem(*other, names);
    if (!is_source_file(other) || other->is_test || (guess && guess->problem != problem)) continue;
    const auto is_used = [&](const WorkFile* part) { return other->uses(*part); };
    // A source that uses the work is added if it tries the work out, or if it may define what a
    // header declares. Java has no headers, so there only the first applies.
    const bool is_trial = other->has_main || !other->needs_main();
    if ((is_trial || !other->is_java()) && std::ranges::any_of(named, is_used) &&
        other->original != file.original && !names.problem_of(other->name)) {
      add(*other, is_trial);
    }
  }
  return files;
}

WorkFiles without_other_problems(const WorkFiles& files, const WorkFiles& starts,
                                 const std::string& top, std::size_t problem,
                                 const FileNames& names) {
  // Only starting files are sorted by their names, since a helper's name says what it does and not
  // which problem it is for.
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
