#include "authoring/generate/folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <cerrno>
#include <ctime>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"

namespace judge::authoring {
namespace {

constexpr std::string_view generated_record = "data/secret/.generated";
constexpr std::string_view gitignore_heading =
    "# Written by judge: the files that the recipe makes.\n";

/// The hash of what stat says about the files, and when the last of them changed.
std::pair<Digest, std::time_t> status_of(const fs::path& package,
                                         const std::vector<std::string>& paths) {
  Hasher hasher;
  std::time_t latest = 0;
  for (const std::string& path : paths) {
    struct stat status {};
    ::stat((package / path).c_str(), &status);
    hasher.add(path).add(status.st_dev).add(status.st_ino);
    for (const long number : {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                              status.st_ctim.tv_sec, status.st_ctim.tv_nsec}) {
      hasher.add(static_cast<std::uint64_t>(number));
    }
    latest = std::max(latest, status.st_ctim.tv_sec);
  }
  return {hasher.finish(), latest};
}

bool lock_lists(const std::optional<gen::Lock>& lock, const std::string& path) {
  return lock && lock->files.contains(path);
}

bool lock_lists(const std::optional<gen::Lock>& lock, const std::string& path,
                const std::string& hash) {
  return lock_lists(lock, path) && lock->files.at(path) == hash;
}

}  // namespace

std::optional<gen::Lock> read_lock(const fs::path& path) {
  if (!path_exists(path)) return {};
  return gen::Lock::parse(read_file(path, mib(64)), display_path(path));
}

TestFolder::TestFolder(const fs::path& package, engine::Store& store)
    : package_(package), store_(store) {
  package::PackageTree tree(package);
  for (const char* folder : {"data/sample", "data/secret"}) {
    if (const auto entry = tree.find(folder); entry && entry->is_folder) list(folder, tree);
  }
  std::ranges::sort(files_);
  if (const auto record = tree.find(generated_record)) record_ = read_lock(record->path);
}

void TestFolder::list(const std::string& folder, package::PackageTree& tree) {
  for (const package::PackageTree::Entry& entry : tree.list(tree.root() / folder).entries) {
    const std::string path = folder + "/" + entry.name;
    if (entry.is_folder) {
      list(path, tree);
    } else {
      files_.push_back(path);
    }
  }
  folders_.push_back(folder);
}

bool TestFolder::has(const std::string& path) const {
  return std::ranges::binary_search(files_, path);
}

std::vector<std::string> TestFolder::unlisted_tests(const std::optional<gen::Lock>& lock) const {
  std::vector<std::string> names;
  for (const std::string& path : files_) {
    if (!path.ends_with(".in") || contains(path, ".files/")) continue;
    if (lock_lists(lock, path) || lock_lists(record_, path)) continue;
    names.push_back(fs::path(path).lexically_relative("data").replace_extension());
  }
  return names;
}

std::string TestFolder::hash_of(const std::string& path) const {
  return sha256(read_file(package_ / path)).hex();
}

Digest TestFolder::fingerprint() const { return status_of(package_, files_).first; }

bool TestFolder::is_writable() const {
  fs::path folder = package_ / "data" / "secret";
  while (!path_exists(folder) && folder != package_) folder = folder.parent_path();
  return ::access(folder.c_str(), W_OK) == 0;
}

std::vector<std::string> TestFolder::leftovers(const gen::Lock& lock) const {
  std::vector<std::string> paths;
  for (const std::string& path : files_) {
    if (lock_lists(record_, path) && !lock.files.contains(path)) paths.push_back(path);
  }
  return paths;
}

bool TestFolder::holds(const gen::Lock& lock) const {
  const auto is_there = [&](const auto& file) { return has(file.first); };
  if (!std::ranges::all_of(lock.files, is_there) || !leftovers(lock).empty()) return false;
  const auto [status, changed_at] = status_of(package_, files_);
  const Digest key = Hasher().add("tests as locked").add(lock.text()).add(status).finish();
  if (store_.get(key)) return true;
  // File times are coarse, so a file that has only just changed could change again unnoticed.
  const bool has_settled = changed_at + 2 < std::time(nullptr);
  const auto is_intact = [&](const auto& file) { return hash_of(file.first) == file.second; };
  if (!std::ranges::all_of(lock.files, is_intact)) return false;
  if (has_settled) store_.put(key, "yes");
  return true;
}

std::string TestFolder::set_aside(const std::string& path) const {
  fs::path aside = package_ / (path + ".edited");
  for (int number = 2; fs::exists(aside); ++number) {
    aside = package_ / fmt::format("{}.edited-{}", path, number);
  }
  if (::rename((package_ / path).c_str(), aside.c_str()) != 0) {
    throw_errno("rename " + display_path(package_ / path));
  }
  return fmt::format("{} had been edited by hand; the edited file is kept as {}",
                     display_path(package_ / path), aside.filename().native());
}

void TestFolder::remove_debris() const {
  remove_abandoned(package_ / "generators");
  for (const std::string& folder : folders_) {
    for (const fs::directory_entry& entry : list_folder(package_ / folder)) {
      const std::string name = entry.path().filename();
      if (name.starts_with(".judge-") && name.ends_with(".partial")) ::unlink(entry.path().c_str());
    }
    // This removes the folder of a group that is gone. It fails harmlessly if the folder is not
    // empty.
    if (folder.starts_with("data/secret/") && !contains(folder, ".files")) {
      ::rmdir((package_ / folder).c_str());
    }
  }
}

/// Each file is named, since no pattern tells a generated test from a hand-written one.
void TestFolder::hide_from_git(const gen::Lock& generated) const {
  constexpr std::string_view folder = "data/secret";
  std::string text = std::string(gitignore_heading) + "/.gitignore\n/.generated\n";
  for (const auto& [path, hash] : generated.files) {
    if (is_within(path, folder)) text += path.substr(folder.size()) + "\n";
  }
  const fs::path file = package_ / folder / ".gitignore";
  const bool is_ours = !name_exists(file) || start_of_file(file).starts_with(gitignore_heading);
  if (is_ours && (!name_exists(file) || read_file(file) != text)) write_file(file, text);
}

Generation TestFolder::install(const FreshFiles& fresh, const std::string& sources,
                               const std::optional<gen::Lock>& lock, Edits edits) const {
  const std::optional<gen::Lock> wanted = gen::Lock{sources, fresh.hashes()};
  std::vector<std::string> outdated;
  std::vector<std::string> edited;
  for (const std::string& path : files_) {
    const bool was_generated = lock_lists(record_, path) || lock_lists(lock, path);
    if (!was_generated && !lock_lists(wanted, path)) continue;
    const std::string hash = hash_of(path);
    if (lock_lists(wanted, path, hash)) continue;
    const Location where{display_path(package_ / path)};
    if (lock_lists(record_, path, hash) || lock_lists(lock, path, hash)) {
      outdated.push_back(path);
    } else if (!was_generated) {
      throw Error(where, "the recipe makes a file of this name, but this one is hand-written",
                  "Rename this one, or give the recipe's entry or group another name.");
    } else if (edits == Edits::refuse) {
      throw Error(where, "this generated file has been edited, and differs from tests.lock",
                  "To keep the test, give its files another name. 'judge gen' restores it.");
    } else {
      edited.push_back(path);
    }
  }

  // An input without its answer would stop the package from loading. So inputs are removed before
  // their answers, and written after them.
  Generation done{.tests = fresh.tests()};
  std::ranges::reverse(outdated);
  for (const std::string& path : outdated) {
    if (::unlink((package_ / path).c_str()) != 0 && errno != ENOENT) {
      throw_errno("remove " + display_path(package_ / path));
    }
    if (!lock_lists(wanted, path)) ++done.files_removed;
  }
  for (const std::string& path : edited) done.notes.push_back(set_aside(path));
  remove_debris();
  hide_from_git(*wanted);
  if (record_ != wanted) write_file(package_ / generated_record, wanted->text());
  for (const auto& [path, hash] : wanted->files) {
    if (fs::exists(package_ / path)) continue;
    write_file(package_ / path, fresh.content(path));
    ++done.files_written;
  }
  return done;
}

}  // namespace judge::authoring
