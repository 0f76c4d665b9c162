#include "classroom/match/file_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "base/archive/archive.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "base/yaml/writing.hpp"
#include "classroom/match/file_names.hpp"
#include "course/problem_names.hpp"

namespace judge::classroom {
namespace {

constexpr std::string_view open_problem_key = "problem: PROBLEM, ";

/// One folder or file on the way to an item, in each spelling that a teacher may have seen.
struct PathPart {
  /// The name in the download, where a course site may have put the student's name before it.
  std::string shown;
  /// The name that the student gave it. Empty for a folder above the student's own files.
  std::string own;
  /// Like `own`, but without the extension of an archive.
  std::string unpacked;
};

std::vector<PathPart> parts_of(const Item& item) {
  std::vector<std::string> shown = split(item.shown, '/');
  const std::vector<std::string> unpacked = split(item.path, '/');
  if (shown.size() < unpacked.size()) shown = unpacked;
  std::vector<PathPart> parts;
  for (size_t left = shown.size(); left > 0; --left) {
    PathPart& part = parts.emplace_back(PathPart{shown[shown.size() - left]});
    if (left > unpacked.size()) continue;
    part.own = part.unpacked = unpacked[unpacked.size() - left];
    const std::optional<std::string> stem = archive_stem(part.shown);
    if (left > 1 && stem && stem->ends_with(part.own)) part.own += part.shown.substr(stem->size());
  }
  return parts;
}

std::string own_path_to(const std::vector<PathPart>& parts, size_t end) {
  std::string path;
  for (size_t index = 0; index < end; ++index) {
    if (parts[index].own.empty()) continue;
    path += parts[index].own + (index + 1 < parts.size() ? "/" : "");
  }
  return path;
}

/// Ordered from the best fit to the worst. A tail is a path that lacks its first folders.
enum class PathFit { exact, exact_tail, loose, loose_tail };

/// How well the wanted parts fit those that start at `first`.
std::optional<PathFit> fit_of(const std::vector<std::string>& wanted,
                              const std::vector<PathPart>& parts, size_t first) {
  bool is_exact = true;
  for (size_t index = 0; index < wanted.size(); ++index) {
    const PathPart& part = parts[first + index];
    if (wanted[index] == part.own || wanted[index] == part.shown) continue;
    is_exact = false;
    const std::string key = course::key_of_name(wanted[index]);
    const auto has_key = [&](const std::string& name) { return course::key_of_name(name) == key; };
    if (key.empty() || !(has_key(part.own) || has_key(part.shown) || has_key(part.unpacked)))
      return std::nullopt;
  }
  const bool is_tail = first > 0 && !parts[first - 1].own.empty();
  if (is_exact) return is_tail ? PathFit::exact_tail : PathFit::exact;
  return is_tail ? PathFit::loose_tail : PathFit::loose;
}

std::vector<const Item*> choosable_items(const Portfolio& portfolio) {
  std::vector<const Item*> items;
  for (const Upload& upload : portfolio.uploads) {
    for (const Item& item : upload.items) {
      if (item.kind != Item::Kind::folder && item.kind != Item::Kind::outside &&
          !is_set_aside(item.path) && !is_junk(item.path)) {
        items.push_back(&item);
      }
    }
  }
  return items;
}

std::string list_of_paths(const std::set<std::string>& paths) {
  constexpr size_t most_listed = 40;
  std::vector<std::string> listed;
  for (const std::string& path : paths) {
    if (listed.size() < most_listed) listed.push_back(printable_line(path, 200));
  }
  if (paths.size() > most_listed)
    listed.push_back(fmt::format("and {} more", paths.size() - most_listed));
  return join(listed, ", ");
}

}  // namespace

std::string own_path(const Item& item) {
  const std::vector<PathPart> parts = parts_of(item);
  return own_path_to(parts, parts.size());
}

ChosenFiles find_chosen_files(const FileChoice& choice, const Portfolio& portfolio) {
  const std::vector<std::string> wanted = split(path_in_archive(trim(choice.path)).path, '/');
  std::map<PathFit, std::map<std::string, std::set<const Item*>>> fits;
  std::set<std::string> paths;
  for (const Item* item : choosable_items(portfolio)) {
    const std::vector<PathPart> parts = parts_of(*item);
    paths.insert(own_path_to(parts, parts.size()));
    for (size_t end = std::max<size_t>(wanted.size(), 1); end <= parts.size(); ++end) {
      if (parts[end - 1].own.empty() || join(wanted, "").empty()) continue;
      if (const std::optional<PathFit> fit = fit_of(wanted, parts, end - wanted.size()))
        fits[*fit][own_path_to(parts, end)].insert(item);
    }
  }
  const std::string student = printable_line(portfolio.student.label());
  const std::string written = printable_line(choice.path, 200);
  if (fits.empty()) {
    throw Error(choice.where, fmt::format("{} has no file or folder '{}'", student, written),
                paths.empty() ? "They handed in no file that can be judged, so remove 'file'."
                              : fmt::format("Their files are: {}.", list_of_paths(paths)));
  }
  const auto& best = fits.begin()->second;
  if (best.size() == 1) return {choice.problem, best.begin()->first, best.begin()->second};
  paths.clear();
  for (const auto& each : best) paths.insert(each.first);
  throw Error(choice.where, fmt::format("'{}' fits several paths of {}", written, student),
              fmt::format("Write one of: {}.", list_of_paths(paths)));
}

std::string file_override_keys(const std::string& path, bool knows_problem) {
  return fmt::format("{}file: {}", knows_problem ? "" : open_problem_key,
                     trim(YamlDraft(path).text()));
}

bool leaves_problem_open(const Doubt& doubt) {
  return doubt.override_keys.starts_with(open_problem_key);
}

}  // namespace judge::classroom
