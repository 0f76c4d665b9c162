#include "classroom/git/commit_uploads.hpp"

#include <algorithm>
#include <optional>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "classroom/git/repository.hpp"
#include "classroom/match/file_names.hpp"

namespace judge::classroom {
namespace {

/// Empty if the folder is no repository.
fs::path git_path_of(const Item& folder) {
  const fs::path& path = folder.content->file;
  if (name_exists(path / ".git")) return path / ".git";
  return name_exists(path / "HEAD") && name_exists(path / "objects") ? path : fs::path();
}

std::optional<Item> repository_folder(const std::vector<Item>& items) {
  std::vector<Item> inner;
  for (const Item& item : items) {
    if (item.kind != Item::Kind::folder || std::ranges::count(item.path, '/') > 1 ||
        is_set_aside(item.path) || item.content->file.empty() || git_path_of(item).empty()) {
      continue;
    }
    if (item.path.empty()) return item;
    inner.push_back(item);
  }
  return inner.size() == 1 ? std::optional(inner.front()) : std::nullopt;
}

}  // namespace

void read_commits(Portfolio& portfolio, const std::set<std::string>& wanted,
                  const std::shared_ptr<Spool>& spool) {
  if (portfolio.folder.empty() || portfolio.uploads.empty()) return;
  const std::optional<Item> top = repository_folder(portfolio.uploads.front().items);
  if (!top) return;
  History& history = portfolio.student.history;
  std::vector<Upload> commits;
  try {
    Repository repository(git_path_of(*top), portfolio.folder);
    history = repository.history();
    // The oldest is read first, so that a late commit cannot use up the allowance that the one on
    // time needs.
    for (const Commit& commit : std::vector(history.commits.rbegin(), history.commits.rend())) {
      if (!wanted.contains(commit.id)) continue;
      try {
        commits.push_back({course::Timestamp{commit.time.time_since_epoch()},
                           repository.files_of(commit.id, spool), commit.id});
      } catch (const Error& error) {
        if (commits.empty()) throw;
        history.unreadable.push_back(
            {"commit " + commit.short_id(), printable_line(error.message(), 300)});
        continue;
      }
      for (Item& item : commits.back().items) {
        item.path.insert(0, top->path);
        item.shown.insert(0, top->shown);
      }
    }
  } catch (const Error& error) {
    history = {.refusal = printable_line(error.message(), 300)};
    commits.clear();
  }
  history.path = top->shown;
  if (!wanted.contains("")) portfolio.uploads.clear();
  append(portfolio.uploads, commits);
}

}  // namespace judge::classroom
