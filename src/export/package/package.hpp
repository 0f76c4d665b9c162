#pragma once

// The export library turns a problem into a standard ICPC package or a practice kit (this header),
// its statement into a page (statement/page.hpp), and a course into a Gradescope autograder
// (autograder.hpp).
//
// It reads the problem's files, judge.yaml and KaTeX's files. For an autograder it also reads the
// running judge and its libraries. Only output.hpp writes files, and it never replaces one. The
// library starts no process itself: the caller supplies a function that judges solutions. It uses
// no network, clock or terminal.

#include <functional>

#include "course/course.hpp"
#include "engine/result.hpp"
#include "export/output.hpp"
#include "export/package/layout.hpp"

namespace judge::exporting {

/// Runs a filed solution on every test.
using JudgeSolution = std::function<SubmissionResult(const package::FiledSolution&)>;

/// A complete ICPC package that judges as the problem does. Throws if this version of the format
/// cannot express the problem.
Export standard_package(const Problem& problem, const CourseProblem& entry, Version version,
                        const JudgeSolution& judge);

/// A package with the statement, the samples and what judges them, and nothing else.
Export practice_kit(const Problem& problem, const Course& course);

}  // namespace judge::exporting
