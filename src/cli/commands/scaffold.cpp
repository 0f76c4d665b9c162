#include <memory>

#include "app/scaffold/scaffold.hpp"
#include "base/strings.hpp"
#include "cli/session.hpp"
#include "report/json/json.hpp"
#include "report/text/text.hpp"

namespace judge::cli {
namespace {

ExitStatus print_scaffold(const Session& session, const report::Scaffold& made) {
  print(session.wants_json() ? report::scaffold_json(made)
                             : report::render_scaffold(made, session.style()));
  return ExitStatus::all_is_well;
}

ExitStatus run_init(Session& session, const std::string& folder) {
  if (folder.empty()) throw Error("the folder's name is empty", "Give one: judge init course");
  report::Scaffold made = app::init_course(fs::absolute(folder));
  made.folder = folder;
  made.next = {{"judge doctor", "check this machine"},
               {"judge grade examples/class", "grade the class"},
               {"judge verify", "check the problems"},
               {"judge new myproblem", "start a problem of your own"}};
  std::error_code ignored;
  if (!fs::equivalent(folder, ".", ignored)) {
    made.next.insert(made.next.begin(), {"cd " + shell_quote(folder), ""});
  }
  return print_scaffold(session, made);
}

ExitStatus run_new(Session& session, const std::string& id, const std::string& unit_tests) {
  report::Scaffold made = app::new_problem(session.open_workspace(), id, unit_tests);
  std::string name = shell_quote(made.problem);
  if (!session.options().config.empty())
    name += " --config " + shell_quote(session.options().config);
  made.next = {{"judge gen " + name, "after a change: make the tests and their lock"},
               {"judge verify " + name, "check the package"},
               {"judge mutate " + name, "look for mistakes that the tests let through"}};
  if (!unit_tests.empty()) made.next.erase(made.next.begin());
  return print_scaffold(session, made);
}

}  // namespace

Command init_command() {
  const auto folder = std::make_shared<std::string>();
  return {.name = "init",
          .summary = "Make a course with three problems and a class to try grading on",
          .example = "judge init course",
          .arguments = {required_argument("DIR", folder.get(),
                                          "Where to make it. Nothing there is overwritten")},
          .run = [folder](Session& session) { return run_init(session, *folder); }};
}

Command new_command() {
  const auto id = std::make_shared<std::string>();
  const auto unit_tests = std::make_shared<std::string>();
  return {.name = "new",
          .summary = "Start a problem from a small complete one, and list it in judge.yaml",
          .example = "judge new product",
          .arguments = {required_argument("ID", id.get(),
                                          "The problem's id, and the name of its folder"),
                        {"--unit-tests", unit_tests.get(),
                         "Start an exercise with unit tests: cpp, python or java", "LANGUAGE"}},
          .run = [id, unit_tests](Session& session) { return run_new(session, *id, *unit_tests); }};
}

}  // namespace judge::cli
