#pragma once

#include <memory>
#include <set>
#include <string>

#include "classroom/download/item.hpp"

namespace judge::classroom {

/// Reads the history of the student's repository, which is their folder or the only one in it.
/// Then makes an upload of each of the `wanted` commits, as in WantedCommits, in the place of the
/// files as they are. Does nothing for a student without a repository.
void read_commits(Portfolio& portfolio, const std::set<std::string>& wanted,
                  const std::shared_ptr<Spool>& spool);

}  // namespace judge::classroom
