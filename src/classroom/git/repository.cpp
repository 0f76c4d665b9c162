#include "classroom/git/repository.hpp"

#include <fmt/core.h>
#include <git2.h>
#include <git2/sys/repository.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/strings.hpp"
#include "classroom/download/unpack.hpp"
#include "classroom/git/git_folders.hpp"
#include "classroom/match/file_names.hpp"

namespace judge::classroom {
namespace {

constexpr size_t most_commits_read = 10'000;
constexpr size_t deepest_tree = 40;
/// libgit2 unpacks a commit or a tree into memory whole, so their size needs a limit.
constexpr Bytes largest_git_record = mib(4);

template <typename Object>
using GitHandle = std::unique_ptr<Object, void (*)(Object*)>;

void require_git(int status) {
  if (status >= 0) return;
  const git_error* error = git_error_last();
  throw Error(fmt::format("is damaged: {}", error != nullptr ? error->message : "unknown cause"));
}

/// Calls a function of libgit2's that gives its result through its first argument.
template <typename Object>
GitHandle<Object> made_by_git(void (*free)(Object*), const auto& make, const auto&... arguments) {
  Object* object = nullptr;
  require_git(make(&object, arguments...));
  return {object, free};
}

/// Builds the object database by hand, since git_odb_open would follow unchecked alternates.
GitHandle<git_odb> open_objects(const std::vector<fs::path>& folders) {
  static const int started = git_libgit2_init();
  require_git(started);
  GitHandle<git_odb> objects = made_by_git(git_odb_free, git_odb_new);
  for (const fs::path& folder : folders) {
    git_odb_backend* backend = nullptr;
    require_git(git_odb_backend_pack(&backend, folder.c_str()));
    require_git(git_odb_add_backend(objects.get(), backend, 2));
    require_git(git_odb_backend_loose(&backend, folder.c_str(), -1, 0, 0, 0));
    require_git(git_odb_add_backend(objects.get(), backend, 1));
  }
  return objects;
}

}  // namespace

struct Repository::State {
  explicit State(const GitFolders& folders)
      : objects(open_objects(folders.objects)),
        repository(
            made_by_git(git_repository_free, git_repository_open_bare, folders.git.c_str())) {
    require_git(git_repository_set_config(repository.get(),
                                          made_by_git(git_config_free, git_config_new).get()));
    require_git(git_repository_set_odb(repository.get(), objects.get()));
  }

  Bytes size_of(const git_oid& id) const {
    size_t size = 0;
    git_object_t type = GIT_OBJECT_INVALID;
    require_git(git_odb_read_header(&size, &type, objects.get(), &id));
    return {size};
  }

  template <typename Object>
  GitHandle<Object> look_up(void (*free)(Object*), const auto& find, const git_oid& id) const {
    if (size_of(id) > largest_git_record)
      throw Error("has a commit or a folder that is larger than " + to_string(largest_git_record));
    return made_by_git(free, find, repository.get(), &id);
  }

  /// Lists a tree, up to a limit: a few small trees that name each other can stand for billions of
  /// files.
  void list(const git_oid& id, const std::string& folder, size_t depth, std::vector<Item>& items,
            std::vector<git_oid>& ids) const {
    const GitHandle<git_tree> tree = look_up(git_tree_free, git_tree_lookup, id);
    for (size_t index = 0; index < git_tree_entrycount(tree.get()); ++index) {
      if (items.size() == Allowance{}.entries)
        throw Error("has a commit with more than " + count_of(items.size(), "file"));
      const git_tree_entry* entry = git_tree_entry_byindex(tree.get(), index);
      const std::string name = git_tree_entry_name(entry);
      const git_filemode_t mode = git_tree_entry_filemode(entry);
      const std::string path =
          fmt::format("{}{}{}", folder, name, mode == GIT_FILEMODE_TREE ? "/" : "");
      Item& item = items.emplace_back(Item{.path = path, .shown = path});
      ids.push_back(*git_tree_entry_id(entry));
      if (name == "." || name == ".." || contains(name, '/')) {
        item.kind = Item::Kind::outside;
        item.refusal = "has a name that git does not allow";
      } else if (mode == GIT_FILEMODE_LINK) {
        item.refuse("is a link in a repository, which is not followed");
      } else if (mode == GIT_FILEMODE_COMMIT) {
        item.refuse("is a submodule, which is not read");
      } else if (mode != GIT_FILEMODE_TREE) {
        item.content->size = size_of(ids.back());
      } else if (depth == deepest_tree) {
        item.refuse("is nested too deeply");
      } else {
        item.kind = Item::Kind::folder;
        if (!is_set_aside(path) && !is_junk(path))
          list(*git_tree_entry_id(entry), path, depth + 1, items, ids);
      }
    }
  }

  /// The branches, of the clone and of its origin, that end in none of these commits.
  std::vector<std::string> branches_beside(const std::set<std::string>& commits) const {
    const auto branches = made_by_git(git_branch_iterator_free, git_branch_iterator_new,
                                      repository.get(), GIT_BRANCH_ALL);
    std::vector<std::string> names;
    git_reference* next = nullptr;
    git_branch_t kind{};
    while (git_branch_next(&next, &kind, branches.get()) == 0) {
      const GitHandle<git_reference> branch(next, git_reference_free);
      const git_oid* last = git_reference_target(next);
      if (last != nullptr && !commits.contains(git_oid_tostr_s(last)))
        names.emplace_back(git_reference_shorthand(next));
    }
    return names;
  }

  GitHandle<git_odb> objects;
  GitHandle<git_repository> repository;
  Allowance allowance;
  /// By the blob's id.
  std::map<std::string, std::shared_ptr<Content>> unpacked;
};

Repository::Repository(const fs::path& git_path, const fs::path& folder)
    : state_(std::make_unique<State>(find_git_folders(git_path, folder))) {}

Repository::~Repository() = default;

History Repository::history() const {
  History history;
  git_oid id{};
  const int status = git_reference_name_to_id(&id, state_->repository.get(), "HEAD");
  if (status == GIT_ENOTFOUND) throw Error("has no commit on the branch that HEAD names");
  require_git(status);
  std::set<std::string> merged{git_oid_tostr_s(&id)};
  while (!history.is_cut) {
    const GitHandle<git_commit> commit = state_->look_up(git_commit_free, git_commit_lookup, id);
    // A student can write any number as the date, so it is kept within what the calendar handles.
    const auto seconds = std::clamp<git_time_t>(git_commit_time(commit.get()), 0, 250'000'000'000);
    history.commits.push_back(
        {git_oid_tostr_s(&id), course::Instant(std::chrono::seconds(seconds))});
    const unsigned parents = git_commit_parentcount(commit.get());
    if (parents == 0) break;
    for (unsigned parent = 0; parent < std::min(parents, 2U); ++parent)
      merged.insert(git_oid_tostr_s(git_commit_parent_id(commit.get(), parent)));
    id = *git_commit_parent_id(commit.get(), 0);
    history.is_cut = history.commits.size() == most_commits_read ||
                     git_odb_exists(state_->objects.get(), &id) != 1;
  }
  history.unmerged = state_->branches_beside(merged);
  return history;
}

std::vector<Item> Repository::files_of(const std::string& commit,
                                       const std::shared_ptr<Spool>& spool) {
  git_oid id{};
  require_git(git_oid_fromstr(&id, commit.c_str()));
  const git_oid tree =
      *git_commit_tree_id(state_->look_up(git_commit_free, git_commit_lookup, id).get());
  std::vector<Item> items;
  std::vector<git_oid> ids;
  state_->list(tree, "", 0, items, ids);

  // The items in `fresh` are copies, but share their Content with the originals.
  std::vector<Item> fresh;
  std::vector<size_t> places;
  for (size_t index = 0; index < items.size(); ++index) {
    Item& item = items[index];
    if (item.kind != Item::Kind::file) continue;
    if (const auto known = state_->unpacked.find(git_oid_tostr_s(&ids[index]));
        known != state_->unpacked.end()) {
      item.content = known->second;
    } else if (item.content->size > engine::largest_submission) {
      item.refuse("is larger than " + to_string(engine::largest_submission));
    } else if (!is_hidden(item.path)) {
      fresh.push_back(item);
      places.push_back(index);
    }
  }
  state_->allowance.admit(fresh);
  for (size_t index = 0; index < fresh.size(); ++index) {
    const git_oid& blob_id = ids[places[index]];
    const Item& item = items[places[index]] = fresh[index];
    if (item.kind != Item::Kind::file) continue;
    const GitHandle<git_blob> blob =
        made_by_git(git_blob_free, git_blob_lookup, state_->repository.get(), &blob_id);
    item.content->size.count = git_blob_rawsize(blob.get());
    item.content->offset = spool->append(
        {static_cast<const char*>(git_blob_rawcontent(blob.get())), item.content->size.count});
    item.content->spool = spool;
    state_->unpacked[git_oid_tostr_s(&blob_id)] = item.content;
  }
  std::erase_if(items, [](const Item& item) { return is_junk(item.path); });
  return items;
}

}  // namespace judge::classroom
