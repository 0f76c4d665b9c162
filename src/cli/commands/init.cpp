#include <fmt/core.h>

#include <memory>

#include "base/strings.hpp"
#include "cli/init_files.hpp"
#include "cli/session.hpp"
#include "report/text/scaffold.hpp"

namespace judge::cli {
namespace {

ExitStatus run_init(Session& session, const std::string& folder) {
  if (folder.empty()) throw Error("the folder's name is empty", "Give one: judge init course");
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
  std::error_code ignored;
  if (!name_exists(fs::path(folder) / ".gitignore")) {
    files.push_back({".gitignore", generated});
  }

  report::Scaffold made{
      .folder = folder,
      .files = create_files(folder, files, links, "Give a new or an empty folder."),
      .notes = {"judge.yaml lists the problems " + join(ids, ", ") + ".",
                "Their solutions are in solutions/, and invented classes are in examples/."},
      .next = {{"judge doctor", "check this machine"},
               {"judge grade examples/class", "grade the class"},
               {"judge verify", "check the problems"},
               {"judge new myproblem", "start a problem of your own"}}};
  if (!fs::equivalent(folder, ".", ignored)) {
    made.next.insert(made.next.begin(), {"cd " + shell_quote(folder), ""});
  }
  print(session.wants_json() ? report::scaffold_json(made)
                             : report::render_scaffold(made, session.style()));
  return ExitStatus::all_is_well;
}

}  // namespace

Command init_command() {
  const auto folder = std::make_shared<std::string>();
  return {.name = "init",
          .summary = "Make a course with three problems and a class to try grading on",
          .example = "judge init course",
          .arguments = {{.name = "DIR",
                         .target = folder.get(),
                         .help = "Where to make it. Nothing there is overwritten",
                         .required = true}},
          .run = [folder](Session& session) { return run_init(session, *folder); }};
}

}  // namespace judge::cli
