#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace judge::embedded {

/// judge.yaml, problems/ without generated data, and examples/class/.
std::vector<File> example_course();
/// The folder starter/, whose problem.yaml holds @NAME@ and @UUID@.
std::vector<File> starter_problem();

}  // namespace judge::embedded

namespace judge::app {

struct Link {
  std::string name;
  std::string target;
};

/// Writes the files and links below the folder, and returns their names. If any is there already,
/// it throws with this remedy and writes nothing.
std::vector<std::string> create_files(const fs::path& folder, const std::vector<File>& files,
                                      const std::vector<Link>& links, const std::string& remedy);

}  // namespace judge::app
