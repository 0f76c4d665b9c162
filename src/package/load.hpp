#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "package/problem.hpp"

namespace judge::package {

enum class SecretTests {
  load,
  /// Leaves them out. This suits a problem with a recipe, whose secret data may be missing or half
  /// written.
  leave_out,
  /// Leaves them out only if the problem has a recipe.
  unless_generated
};

/// Loads a folder or an archive in any format, or throws an Error that says what is wrong with it
/// or not supported. The problem may have no tests: call require_tests before judging.
Problem load_problem(const CourseProblem& entry, const Course& course,
                     SecretTests secret_tests = SecretTests::load);

/// Checks the entry's `credit` against the problem's tests, and warns if there are no secret ones.
/// load_problem does this itself, unless the tests are made later.
void review_tests(const CourseProblem& entry, Problem& problem);

/// Whether the package's own code starts the program. This is for a caller that has not opened the
/// problem. Throws as loading does.
bool takes_libraries(const CourseProblem& entry, const Course& course);

/// The settings of a language that a practice kit brings along in its judge.yaml. No others are
/// read, since they could have a package run a command outside the sandbox.
constexpr const char* kit_language_keys[] = {"compile", "warning_flags", "ignored_warnings"};

/// Gives those settings to the course's languages, if there is a kit at this path.
void take_compile_flags_of_kit(const fs::path& path, Course& course);

/// Says what to run, for a package that has the generators of another tool and no secret tests.
std::optional<Error> ungenerated_data(const Problem& problem);

/// Throws unless there is something to judge on. A problem with a recipe must have secret tests.
void require_tests(const Problem& problem);

[[noreturn]] void fail_without_answer(const Problem& problem, const fs::path& input);

/// What tests with these names ("secret/small/03") will be once their files are written, with the
/// paths and arguments that the package gives them.
std::vector<Test> plan_tests(const Problem& problem, const std::vector<std::string>& names);

}  // namespace judge::package
