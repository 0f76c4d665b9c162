#pragma once

/// An override's `file`: the teacher's word on which of a student's files is for a problem.

#include <cstddef>
#include <set>
#include <string>

#include "base/error.hpp"
#include "classroom/download/item.hpp"

namespace judge::classroom {

struct FileChoice {
  /// Student::download_id.
  std::string student;
  /// Its place among the graded problems.
  std::size_t problem = 0;
  /// The path as the teacher wrote it, and the place where it is written.
  std::string path;
  Location where;
};

/// What a choice names.
struct ChosenFiles {
  std::size_t problem = 0;
  /// The path as the student knows it, without what the course site added. The path of a folder or
  /// an archive ends in a slash.
  std::string path;
  /// The items at that path, from every upload that has it.
  std::set<const Item*> items;
};

/// The path as its student knows it, without what the course site added: "hw.zip/src/main.c".
std::string own_path(const Item& item);

/// Finds the files that a choice names. Its path may lack the first folders, or may start with the
/// download's own. Letter case and punctuation count only where they tell two files apart. Throws
/// if it names nothing, or several things.
ChosenFiles find_chosen_files(const FileChoice& choice, const Portfolio& portfolio);

/// The keys of the override that makes this choice. They hold PROBLEM if the problem is not known.
std::string file_override_keys(const std::string& path, bool knows_problem = true);
/// Whether the doubt's override is one in which the teacher must fill in the problem.
bool leaves_problem_open(const Doubt& doubt);

}  // namespace judge::classroom
