#pragma once

/// Reads a student's git repository through libgit2. Nothing in it is trusted: its configuration is
/// never loaded, so no hook or filter can run, and it may lead to no file outside the student's
/// folder.

#include <memory>
#include <string>
#include <vector>

#include "classroom/download/item.hpp"

namespace judge::classroom {

class Repository {
 public:
  /// `git_path` is a `.git` folder or file, or a bare repository, in the student's `folder`. Throws
  /// if it is refused or damaged, with a message that can follow the repository's name.
  Repository(const fs::path& git_path, const fs::path& folder);
  ~Repository();

  /// The result's `path` is left empty. Throws as the constructor does.
  History history() const;

  /// The files of a commit, by their paths from the repository's top. A file that several commits
  /// have goes to the spool only once, and all commits share one allowance. Throws as the
  /// constructor does.
  std::vector<Item> files_of(const std::string& commit, const std::shared_ptr<Spool>& spool);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace judge::classroom
