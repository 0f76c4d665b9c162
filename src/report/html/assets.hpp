#pragma once

#include <string_view>

/// The files of src/report/html/assets.
namespace judge::embedded {

std::string_view page_css();
std::string_view class_js();
std::string_view class_mustache();
std::string_view student_mustache();
std::string_view staff_mustache();
std::string_view work_mustache();
std::string_view source_mustache();
std::string_view evidence_mustache();
std::string_view mistakes_mustache();
std::string_view failure_mustache();
std::string_view diagnosis_mustache();
std::string_view head_mustache();

}  // namespace judge::embedded
