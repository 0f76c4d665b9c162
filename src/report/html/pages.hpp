#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "classroom/student_view.hpp"
#include "engine/workers.hpp"

namespace judge::report {

/// Below the folder of results.
constexpr std::string_view class_page_file = "index.html";
constexpr std::string_view student_pages_folder = "feedback";

/// For each student, a file name that is safe and unique on Linux, macOS and Windows.
std::vector<std::string> page_names(const std::vector<classroom::StudentMarks>& students);

std::string student_page(const classroom::StudentView& student);

/// For the teacher alone.
std::string class_page(const Grading& grading);

/// Whether judge wrote this file as a page.
bool is_our_page(const fs::path& path);

/// Writes every page, and removes those that judge wrote for students who are no longer there.
void write_pages(const Grading& grading, const std::vector<Language>& languages,
                 const fs::path& out, engine::Workers& workers);

}  // namespace judge::report
