#pragma once

/// The names that students give to their files for a problem, and how two spellings are compared.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "course/course.hpp"

namespace judge::course {

/// Splits a name into words in lower case. A new word starts after punctuation, at a capital, and
/// where letters and digits meet. Leading zeros are dropped: "HW01_SumAda" is hw, 1, sum, ada.
std::vector<std::string> words_of_name(std::string_view name);

/// Equal for "Problem 1", "problem_01" and "PROBLEM1". Two numbers stay apart, so 1.1 is not 11.
std::string key_of_words(std::span<const std::string> words);
inline std::string key_of_name(std::string_view name) { return key_of_words(words_of_name(name)); }

/// Fills in each problem's `names`. entries[i] must be the entry of course.problems[i]. Throws if
/// two problems claim one name.
void read_problem_names(const std::vector<Yaml::Entry>& entries, Course& course);

}  // namespace judge::course
