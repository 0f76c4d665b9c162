#pragma once

/// Guesses which problem a file is for when nothing has exactly a problem's name, as with
/// `hw1_sum.cpp` or `Ada_Sum/main.cpp`.

#include <cstddef>
#include <optional>
#include <string>

#include "classroom/match/work_file.hpp"

namespace judge::classroom {

struct Guess {
  /// A place in FileNames::ids.
  std::size_t problem = 0;
  /// The folder whose name gave the guess, ending in a slash. Empty if the file's own name did.
  std::string folder;
};

/// Guesses by the file's own name, and failing that by the names of its folders. Empty if they hold
/// no problem's name as a word, or several.
std::optional<Guess> guess_problem(const WorkFile& file, const FileNames& names);

/// Whether it has a name like `sum_test.c`, which is seldom the program if there is another file.
bool is_named_as_a_test(const WorkFile& file);

/// Gathers the submission for a problem that takes libraries: the file, what it uses, and the
/// sources in `pool` that may hold the rest of the work. A file that is named after another problem
/// is included only if it is used.
WorkFiles library_around(const WorkFile& file, const WorkFiles& pool, std::size_t problem,
                         const FileNames& names);

/// Leaves out the starting files and the folders that are named after another problem, unless no
/// starting file would be left. All the files are in the folder `top`, whose name is ignored.
WorkFiles without_other_problems(const WorkFiles& files, const WorkFiles& starts,
                                 const std::string& top, std::size_t problem,
                                 const FileNames& names);

}  // namespace judge::classroom
