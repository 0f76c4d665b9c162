#include <fmt/core.h>

#include "app/scaffold/files.hpp"
#include "app/scaffold/scaffold.hpp"
#include "base/strings.hpp"

namespace judge::app {

report::Scaffold init_course(const fs::path& folder) {
  std::vector<File> files = embedded::example_course();
  std::vector<Link> links;
  std::vector<std::string> ids;
  std::string generated =
      "/graded/\n\n# Made by the recipes. Commit a hand-written test there with: git add -f FILE\n";
  for (const File& file : files) {
    if (!file.name.ends_with("/problem.yaml")) continue;
    const std::string& id = ids.emplace_back(fs::path(file.name).parent_path().filename());
    links.push_back({"solutions/" + id, "../problems/" + id + "/submissions"});
    generated += fmt::format(
        "/problems/{0}/data/secret/*\n!/problems/{0}/data/secret/test_group.yaml\n", id);
  }
  if (!name_exists(folder / ".gitignore")) {
    files.push_back({".gitignore", generated});
  }

  return {.folder = display_path(folder),
          .files = create_files(folder, files, links, "Give a new or an empty folder."),
          .notes = {"judge.yaml lists the problems " + join(ids, ", ") + ".",
                    "Their solutions are in solutions/, and invented classes are in examples/."}};
}

}  // namespace judge::app
