#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "classroom/student_view.hpp"

namespace judge::report {

/// Below the folder of results.
constexpr std::string_view class_page_file = "index.html";
constexpr std::string_view student_pages_folder = "feedback";
constexpr std::string_view staff_pages_folder = "staff";

/// For each student, a file name that is safe and unique on Linux, macOS and Windows.
std::vector<std::string> page_names(const std::vector<classroom::StudentMarks>& students);

std::string student_page(const classroom::StudentView& student);

/// For the teacher alone.
std::string class_page(const Grading& grading);

/// Whether anything went wrong for the student, which staff_page would show.
bool has_staff_page(const classroom::StudentMarks& student);
/// For the teacher alone: one student's failures, also on secret tests. `name` is from page_names.
std::string staff_page(const Grading& grading, const classroom::StudentMarks& student,
                       const std::string& name);

}  // namespace judge::report
