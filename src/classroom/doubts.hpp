#pragma once

#include <string>
#include <vector>

#include "classroom/class.hpp"

/// The list "Needs a look", as the teacher reads it.
namespace judge::classroom {

struct ListedDoubt {
  Doubt doubt;
  /// The names of the doubt's students, as Student::label gives them.
  std::vector<std::string> names;
  /// The line for overrides.yaml, for each of its students. Empty if no override settles it.
  std::vector<std::string> override_lines;
};

/// The entries that have one cause.
struct DoubtGroup {
  std::string cause;
  bool may_change_mark = true;
  std::vector<ListedDoubt> entries;
};

/// Groups the doubts by cause, with those that may change a mark first. The members of a group
/// share their files, so they share one entry too.
std::vector<DoubtGroup> list_doubts(const std::vector<Doubt>& doubts, const Class& students);

}  // namespace judge::classroom
