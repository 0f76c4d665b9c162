#include "classroom/match/file_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "base/archive/archive.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "course/problem_names.hpp"

namespace judge::classroom {
namespace {

bool is_junk_name(std::string_view name) {
  constexpr std::string_view names[] = {".git",  ".gitignore", ".gitkeep",   ".gitattributes",
                                        ".idea", ".vscode",    "__pycache__"};
  return contains(names, name) || is_system_litter(name) || name.starts_with("~$") ||
         name.ends_with(".dSYM");
}

bool is_clutter_name(std::string_view name, std::string_view folder) {
  // Only Python's own parts of venv/ are clutter, since beginners keep their files there too.
  constexpr std::string_view in_a_venv[] = {"bin",     "include", "lib",       "lib64",
                                            "scripts", "share",   "pyvenv.cfg"};
  return is_build_folder(name) || (folder == "venv" && contains(in_a_venv, to_lower(name))) ||
         name.starts_with("tempCodeRunnerFile.") || name.ends_with('~') ||
         (name.starts_with('#') && name.ends_with('#'));
}

/// Canvas gives up counting at the eighth copy of a name, and adds a UUID.
bool strip_uuid(std::string& stem) {
  constexpr std::string_view shape = "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  const auto fits = [](char wanted, char c) {
    return wanted == 'x' ? contains("0123456789abcdefABCDEF", c) : c == wanted;
  };
  if (stem.size() <= shape.size()) return false;
  const size_t kept = stem.size() - shape.size();
  if (!std::ranges::equal(shape, stem.substr(kept), fits)) return false;
  stem.resize(kept);
  return true;
}

/// Removes one "-2", " (1)", " 2", " - Copy" or " copy" from the end, if something is left.
bool strip_copy_mark(std::string& stem) {
  if (strip_uuid(stem)) return true;
  constexpr size_t most_digits = 3;
  const std::string lower = to_lower(stem);
  size_t kept = 0;
  for (const std::string_view mark : {" copy", " - copy", " - 副本", " - 복사본", " - kopie"}) {
    if (lower.ends_with(mark)) kept = lower.size() - mark.size();
  }
  const bool has_brackets = lower.ends_with(')');
  const size_t end = lower.size() - (has_brackets ? 1 : 0);
  size_t start = end;
  while (start > 0 && is_digit(lower[start - 1])) --start;
  if (start > 0 && start < end && end - start <= most_digits &&
      contains(std::string_view(has_brackets ? "(" : "- "), lower[start - 1])) {
    kept = start - 1;
  }
  while (kept > 0 && stem[kept - 1] == ' ') --kept;
  if (kept > 0) stem.resize(kept);
  return kept > 0;
}

bool has_bracketed_copy_mark(std::string stem) {
  return stem.ends_with(')') && strip_copy_mark(stem);
}

}  // namespace

bool is_junk(std::string_view path) { return std::ranges::any_of(split(path, '/'), is_junk_name); }

std::string_view clutter_root(std::string_view path) {
  size_t end = 0;
  std::string folder;
  for (const std::string& name : split(path, '/')) {
    end += name.size() + 1;
    if (is_clutter_name(name, folder)) return path.substr(0, end);
    folder = name;
  }
  return {};
}

bool is_hidden(std::string_view path) { return path.starts_with('.') || contains(path, "/."); }

FileNames::FileNames(const Course& course, const std::vector<CourseProblem>& graded,
                     std::set<size_t> libraries)
    : languages_(course.languages),
      ids_(ids_of(graded)),
      graded_count_(graded.size()),
      libraries_(std::move(libraries)) {
  for (const CourseProblem& problem : course.problems) ids_.push_back(problem.id);
  std::set<std::string> seen;
  for (size_t place = 0; place < ids_.size(); ++place) {
    if (!seen.insert(ids_[place]).second) continue;
    by_name_or_id_.emplace(course::key_of_name(ids_[place]), place);
    const CourseProblem& problem =
        place < graded.size() ? graded[place] : course.problems[place - graded.size()];
    for (const std::string& name : problem.names) {
      by_name_.emplace(course::key_of_name(name), place);
      by_name_or_id_.emplace(course::key_of_name(name), place);
    }
  }
}

const Language* FileNames::language(const std::string& name) const {
  return language::language_of_file(languages_, with_one_extension(name));
}

bool FileNames::is_header(const std::string& name) const {
  const fs::path path = to_lower(name);
  return language::is_header_file(path.extension() == ".txt" ? path.stem() : path);
}

bool FileNames::is_code(const std::string& name) const {
  return language::language_of_file(languages_, name) != nullptr || is_header(name);
}

std::string FileNames::with_one_extension(std::string name) const {
  while (true) {
    const std::string extension = fs::path(name).extension();
    std::string inner = name.substr(0, name.size() - extension.size());
    // A copy of sum.c.txt is "sum.c (1).txt".
    while (!is_code(inner) && strip_copy_mark(inner)) {
    }
    if (extension.empty() || !is_code(inner)) return name;
    if (to_lower(extension) == ".txt") {
      name = inner;
    } else if (is_code(name)) {
      name = fs::path(inner).replace_extension().string() + extension;
    } else {
      return name;
    }
  }
}

std::string FileNames::original(const std::string& name) const {
  const fs::path single = with_one_extension(name);
  std::string stem = single.stem();
  while (strip_copy_mark(stem)) {
  }
  return stem + single.extension().string();
}

/// Letter case decides only between ids that differ in nothing else: Java wants Sum.java.
std::optional<size_t> FileNames::find_id(const std::string& stem) const {
  auto found = std::ranges::find(ids_, stem);
  if (found == ids_.end()) found = std::ranges::find(ids_, to_lower(stem), to_lower);
  if (found == ids_.end()) return std::nullopt;
  return static_cast<size_t>(found - ids_.begin());
}

std::optional<size_t> FileNames::find_name(const std::string& stem) const {
  if (const auto problem = find_id(stem)) return problem;
  // "q (1)" is a copy of q, and not q1.
  if (by_name_.empty() || has_bracketed_copy_mark(stem)) return std::nullopt;
  const auto found = by_name_.find(course::key_of_name(stem));
  return found == by_name_.end() ? std::nullopt : std::optional(found->second);
}

std::string FileNames::stem_of(const std::string& name) const {
  return name.ends_with('/') ? name.substr(0, name.size() - 1)
                             : fs::path(with_one_extension(name)).stem().string();
}

bool FileNames::is_a_name(const std::string& stem) const {
  return contains(ids_, stem) || (!find_id(stem) && find_name(stem));
}

std::optional<size_t> FileNames::problem_of(const std::string& name) const {
  if (const auto whole = find_id(name)) return whole;
  std::string stem = stem_of(name);
  // One mark at a time, since an id may end like a copy: "ex-1".
  std::optional<size_t> problem = find_name(stem);
  while (!problem && strip_copy_mark(stem)) problem = find_name(stem);
  return problem;
}

std::vector<size_t> FileNames::problems_in(const std::string& name) const {
  constexpr size_t longest_stem = 255;
  constexpr size_t most_words = 12;
  std::string stem = stem_of(name);
  while (strip_uuid(stem) || (has_bracketed_copy_mark(stem) && strip_copy_mark(stem))) {
  }
  const std::vector<std::string> words = course::words_of_name(shorten(stem, longest_stem));
  std::vector<size_t> problems;
  // Take the longest problem name that starts at each word, unless it lies within an earlier one.
  size_t covered = 0;
  for (size_t first = 0; first < words.size(); ++first) {
    for (size_t end = std::min(words.size(), first + most_words); end > std::max(first, covered);
         --end) {
      const std::string key = course::key_of_words(std::span(words).subspan(first, end - first));
      for (auto [next, last] = by_name_or_id_.equal_range(key); next != last; ++next) {
        if (!contains(problems, next->second)) problems.push_back(next->second);
        covered = end;
      }
    }
  }
  return problems;
}

std::vector<size_t> FileNames::problems_near(const std::string& name) const {
  const std::string stem = to_lower(name.substr(0, name.find_first_of("./")));
  std::vector<size_t> problems;
  for (size_t problem = 0; problem < graded_count_; ++problem) {
    const std::string& id = ids_[problem];
    // Short ids are not checked for misspellings, since "main" is only two edits from "max".
    const bool is_misspelt = id.size() > 4 && !did_you_mean(stem, {id}).empty();
    if (is_misspelt || (id.size() > 2 && contains(stem, to_lower(id)))) problems.push_back(problem);
  }
  return problems;
}

std::optional<size_t> FileNames::problem_of_entry(const std::string& name) const {
  const std::optional<std::string> packed = archive_stem(name);
  return problem_of(packed ? *packed + "/" : name);
}

std::string FileNames::hint_for(const std::string& name) const {
  const std::string stem = to_lower(name.substr(0, name.find_first_of("./")));
  std::string hint = did_you_mean(stem, ids_);
  for (const std::string& id : ids_) {
    if (hint.empty() && id.size() > 2 && contains(stem, to_lower(id))) {
      hint = suggest(id, {id});
    }
  }
  return hint;
}

std::string FileNames::why_unmatched(const std::string& name) const {
  if (const std::vector<size_t> held = problems_in(name); held.size() > 1) {
    const auto id_of = [&](size_t problem) { return ids_[problem]; };
    return fmt::format("could be for {}", join(transformed(held, id_of), " or "));
  }
  const std::string hint = hint_for(name);
  return hint.empty() ? "matches no problem" : "matches no problem. " + hint;
}

}  // namespace judge::classroom
