#pragma once

/// What a file is for, where nothing is named just like a problem: `hw1_sum.cpp`, or
/// `Ada_Sum/main.cpp`.

#include <cstddef>
#include <optional>
#include <string>

#include "classroom/match/work_file.hpp"

namespace judge::classroom {

struct Guess {
  /// A place in FileNames::ids.
  std::size_t problem = 0;
  /// The folder whose name tells, ending in a slash. Empty if only the file's own name does.
  std::string folder;
};

/// By the file's own name, and failing that by its folders'. Empty if they hold no problem's name
/// as a word, or several.
std::optional<Guess> guess_problem(const WorkFile& file, const FileNames& names);

/// As in `sum_test.c`, which is seldom the program if there is another.
bool is_named_as_a_test(const WorkFile& file);

/// For a problem that takes libraries: the file, what it uses, and the sources in `pool` that may
/// hold the rest of the work. Nothing that is named for another problem comes along unless it is
/// used.
WorkFiles library_around(const WorkFile& file, const WorkFiles& pool, std::size_t problem,
                         const FileNames& names);

/// Leaves out the `starts` and the folders that are named for another problem, unless no source
/// would be left. `top` is the folder that all are in, and its name says nothing.
WorkFiles without_other_problems(const WorkFiles& files, const WorkFiles& starts,
                                 const std::string& top, std::size_t problem,
                                 const FileNames& names);

}  // namespace judge::classroom
