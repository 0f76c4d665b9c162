#include "app/slips.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::app {
namespace {

bool is_listed_id(const Course& course, const std::string& name) {
  return std::ranges::find(course.problems, name, &CourseProblem::id) != course.problems.end();
}

bool has_source_extension(const Course& course, const fs::path& path) {
  return std::ranges::any_of(course.languages, [&](const Language& language) {
    return contains(language.extensions, path.extension().string());
  });
}

}  // namespace

void require_being_in_course(const Workspace& workspace, const fs::path& work) {
  const fs::path path = workspace.locate(work);
  std::error_code ignored;
  if (!workspace.course().file.empty() || !fs::exists(path, ignored)) return;
  const fs::path file = course::load_course({}, fs::canonical(path).parent_path()).file;
  if (file.empty()) return;
  throw Error("there is no judge.yaml here or above",
              fmt::format("Run this in {}, or add --config {}", display_path(file.parent_path()),
                          shell_quote(display_path(file))));
}

CourseProblem find_problem_for(const Workspace& workspace, const std::string& problem,
                               const std::string& submission) {
  const Course& course = workspace.course();
  const fs::path path = workspace.locate(problem);
  std::error_code ignored;
  if (!is_listed_id(course, problem) && fs::is_regular_file(path, ignored) &&
      has_source_extension(course, problem)) {
    throw Error({display_path(problem)}, "this is a submission, and the problem comes first",
                fmt::format("Swap them: {} {}", shell_quote(submission), shell_quote(problem)));
  }
  if (!contains(problem, '/') && !fs::exists(path, ignored)) {
    require_being_in_course(workspace, submission);
  }
  return workspace.find_problem(problem);
}

}  // namespace judge::app
