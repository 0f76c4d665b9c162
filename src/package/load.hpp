#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"
#include "package/problem.hpp"

namespace judge::package {

enum class SecretTests {
  load,
  /// For a problem with a recipe, whose secret data may be missing or half written.
  leave_out,
  /// Leaves them out only if the problem has a recipe.
  unless_generated
};

/// Loads a folder or an archive in any format, or throws an Error that says what is wrong with it
/// or not supported. The problem may have no tests: call require_tests before judging.
Problem load_problem(const CourseProblem& entry, const Course& course,
                     SecretTests secret_tests = SecretTests::load);

/// Holds the entry's credit against the tests. Loading does this, unless the tests come later.
void review_tests(const CourseProblem& entry, Problem& problem);

/// Throws unless there is something to judge on. A problem with a recipe must have secret tests.
void require_tests(const Problem& problem);

[[noreturn]] void fail_without_answer(const Problem& problem, const fs::path& input);

/// What tests with these names ("secret/small/03") will be once their files are written, with the
/// paths and arguments that the package gives them.
std::vector<Test> plan_tests(const Problem& problem, const std::vector<std::string>& names);

}  // namespace judge::package
