#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "course/course.hpp"
#include "engine/engine.hpp"
#include "engine/on_progress.hpp"
#include "engine/result.hpp"
#include "package/problem.hpp"

namespace judge::authoring {

struct VerifiedSolution {
  std::string name;
  /// Empty when its language is not installed.
  std::optional<SubmissionResult> result;
  bool is_as_expected = true;
  /// The first verdict of a test that the package does not permit for this solution.
  std::optional<Verdict> offence;
};

/// Tests that share a folder.
struct TestColumn {
  std::string name;
  /// Places in SubmissionResult::tests.
  std::vector<std::size_t> tests;
};

/// What a program would earn that prints this on every test.
struct ConstantOutput {
  std::string output;
  /// Its share of the problem's credit, from 0 to 1.
  double share = 0;
  std::size_t tests_passed = 0;
  std::size_t tests = 0;
};

/// What `judge verify` found in one problem.
struct Verification {
  std::string problem;
  std::vector<Error> errors;
  std::vector<Error> warnings;
  std::vector<std::string> notes;
  /// The rest is empty if an error kept the solutions from being run.
  std::string sandbox;
  std::optional<Duration> time_limit;
  /// Set only if there is a warning about the time limit.
  std::optional<Duration> proposed_time_limit;
  /// Set only if there is a warning about a constant output.
  std::optional<ConstantOutput> constant_output;
  bool is_scored = false;
  std::vector<TestColumn> groups;
  std::vector<VerifiedSolution> solutions;

  /// Adds the error, unless an equal one is there already.
  void add_error(const Error& error);
  /// Runs one step, and adds whatever it throws to the errors. Returns false if it threw.
  bool attempt(const std::function<void()>& step);
};

/// Patterns for the solutions and the tests to check. With neither, everything is checked.
struct PartToVerify {
  std::vector<std::string> solutions;
  std::vector<std::string> tests;
};

struct ProblemToVerify {
  /// Its id, and how the course gives credit for it.
  CourseProblem entry;
  /// Loads it without generating anything.
  std::function<Problem()> load;
  /// Loads it ready to be judged.
  std::function<Problem()> open;
  /// Gives warnings about the statement.
  std::function<std::vector<Error>(const Problem&)> review_statements;
  OnProgress on_progress;
  PartToVerify part;
};

/// Whatever is wrong with the package is in the result, and is never thrown.
Verification verify(Engine& engine, const ProblemToVerify& subject);

}  // namespace judge::authoring
