#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "classroom/class.hpp"
#include "classroom/grades.hpp"
#include "engine/engine.hpp"

namespace judge {

/// The problems to grade: those named, else the assignment's, else all of the course.
std::vector<CourseProblem> choose_problems(const Course& course, const std::string& assignment,
                                           const std::vector<std::string>& ids_or_paths);

/// Told how many tests are done or skipped, and how many there are, from any thread.
using OnClassProgress = std::function<void(std::size_t done, std::size_t total)>;

/// Judges every submission, reading each when its turn comes. `problems` is parallel to `entries`.
/// Whatever goes wrong with one submission is that submission's result.
ClassGrades grade_class(Engine& engine, const Class& students,
                        const std::vector<CourseProblem>& entries,
                        const std::vector<Problem>& problems, const OnClassProgress& on_progress);

}  // namespace judge
