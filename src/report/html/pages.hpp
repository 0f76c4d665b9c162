#pragma once

#include <functional>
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

/// The page about the whole class. Only the teacher may see it.
std::string class_page(const Grading& grading);

/// Whether anything went wrong for the student, which staff_page would show.
bool has_staff_page(const classroom::StudentMarks& student);
/// The page of one student's failures, also on secret tests. Only the teacher may see it. `name` is
/// from page_names.
std::string staff_page(const Grading& grading, const classroom::StudentMarks& student,
                       const std::string& name);

/// The functions from here on give parts of the three pages, for a server to put in its own. This
/// one is for the student, and needs a result. An accepted program's source is folded, unless
/// `unfolds_source` is set.
std::string work_html(const classroom::ProblemView& problem, bool unfolds_source);
/// Shows only the files, for work that has no result.
std::string source_html(const std::vector<File>& files);
std::string evidence_html(const classroom::JudgedHandIn& work);
/// Gives the address of a student's work on a problem, from the places of the two.
using WorkLink = std::function<std::string(std::size_t student, std::size_t problem)>;
std::string mistakes_html(const Grading& grading, std::size_t problem, const WorkLink& link);

}  // namespace judge::report
