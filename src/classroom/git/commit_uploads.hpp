#pragma once

#include <memory>
#include <set>
#include <string>

#include "classroom/download/item.hpp"

namespace judge::classroom {

/// Reads the history of the student's repository, which is either their folder or the only
/// repository directly in it. Each of the `wanted` commits then becomes an upload. The files as
/// they lie in the folder are dropped, unless `wanted` has the empty id. Does nothing for a student
/// without a repository.
void read_commits(Portfolio& portfolio, const std::set<std::string>& wanted,
                  const std::shared_ptr<Spool>& spool);

}  // namespace judge::classroom
