#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "classroom/student_view.hpp"

namespace judge::report {

/// Below the folder of results.
constexpr std::string_view class_page_file = "index.html";
constexpr std::string_view student_pages_folder = "feedback";

/// For each student, a file name that is safe and unique on Linux, macOS and Windows.
std::vector<std::string> page_names(const std::vector<classroom::StudentMarks>& students);

std::string student_page(const classroom::StudentView& student);

/// For the teacher alone.
std::string class_page(const Grading& grading);

}  // namespace judge::report
