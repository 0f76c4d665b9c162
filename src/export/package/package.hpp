#pragma once

#include <functional>

#include "course/course.hpp"
#include "engine/result.hpp"
#include "export/output.hpp"
#include "export/package/layout.hpp"

namespace judge::exporting {

/// Runs a filed solution on every test.
using JudgeSolution = std::function<SubmissionResult(const package::FiledSolution&)>;

/// A complete ICPC package that judges as the problem does. Throws where the version cannot.
Export standard_package(const Problem& problem, const CourseProblem& entry, Version version,
                        const JudgeSolution& judge);

/// A package with the statement, the samples and what judges them, and nothing else.
Export practice_kit(const Problem& problem, const Course& course);

}  // namespace judge::exporting
