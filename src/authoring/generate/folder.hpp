// data/secret/.generated records what judge last wrote into this folder, in the format of
// tests.lock. The lock cannot serve for that, because a git pull may change it. Old files are
// removed before the record changes, and new ones are written after. So however a run ends, each
// generated file on disk matches the record.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "authoring/generate/fresh.hpp"
#include "package/tree.hpp"

namespace judge::authoring {

/// Empty if there is no such file.
std::optional<gen::Lock> read_lock(const fs::path& path);

/// The files in a package's data/sample/ and data/secret/, as they were listed when this object was
/// made.
class TestFolder {
 public:
  TestFolder(const fs::path& package, engine::Store& store);

  const std::optional<gen::Lock>& record() const { return record_; }
  /// Their paths below the package.
  const std::vector<std::string>& files() const { return files_; }
  bool has(const std::string& path) const;
  /// The names of the tests whose inputs neither the lock nor the record lists.
  std::vector<std::string> unlisted_tests(const std::optional<gen::Lock>& lock) const;
  std::string hash_of(const std::string& path) const;
  /// Changes with the name, size or times of any file.
  Digest fingerprint() const;
  bool is_writable() const;

  /// Recorded files that are still there, though the lock does not have them.
  std::vector<std::string> leftovers(const gen::Lock& lock) const;
  /// Whether the lock's files are all there and unchanged, with no leftovers. A yes is kept in the
  /// store, so the files are not read again until one of them is touched.
  bool holds(const gen::Lock& lock) const;

  /// What to do about a generated file that somebody has edited.
  enum class Edits { refuse, set_aside };
  /// Replaces the generated files with fresh ones. `lock` is the package's, if it has one.
  Generation install(const FreshFiles& fresh, const std::string& sources,
                     const std::optional<gen::Lock>& lock, Edits edits) const;

 private:
  void list(const std::string& folder, package::PackageTree& tree);
  std::string set_aside(const std::string& path) const;
  void remove_debris() const;
  void hide_from_git(const gen::Lock& generated) const;

  fs::path package_;
  engine::Store& store_;
  std::optional<gen::Lock> record_;
  std::vector<std::string> files_;
  std::vector<std::string> folders_;
};

}  // namespace judge::authoring
