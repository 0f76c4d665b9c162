#pragma once

/// hints.yaml gives groups of tests a title and a hint for students. It decides no result, and so
/// is a file of its own. That way it suits a package of any format, and editing it changes neither
/// a recipe's lock nor anything in the store.

#include <cstddef>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace judge::package {

class PackageTree;
struct Problem;

struct GroupHint {
  /// The full name of a group, a folder or a test. It may hold the wildcards * and ?.
  struct Pattern {
    std::string text;
    Location where;
  };

  /// Its key in the file, as a full name: "secret/large".
  std::string name;
  /// These two are printable. The title is the key unless one is given.
  std::string title;
  std::string hint;
  std::vector<Pattern> tests;
};

/// In the file's order. Empty if the package has no such file.
std::vector<GroupHint> load_group_hints(PackageTree& tree);

/// The places in problem.tests of the group's tests, in order.
std::vector<std::size_t> tests_of(const GroupHint& group, const Problem& problem);

/// Warns of each pattern that matches no test. It is only a warning, since a hint is no reason to
/// stop a grading. The problem must have all its tests.
void warn_of_stray_hints(Problem& problem);

}  // namespace judge::package
