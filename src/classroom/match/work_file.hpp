#pragma once

#include <set>
#include <string>
#include <vector>

#include "classroom/download/item.hpp"
#include "classroom/match/file_names.hpp"

namespace judge::classroom {

/// One of a student's files, with what its text says about the program it belongs to.
/// This is a reading of words, not a parse: the compiler has the last word.
struct WorkFile {
  WorkFile(const Item& found, const FileNames& names);

  /// Reads the file, and fills in what its text says. A large or unreadable file is skipped.
  void study(const std::string& encoding);
  bool is_code() const { return language != nullptr || is_header; }
  bool is_java() const { return language != nullptr && language->java_classes; }
  /// Whether its programs start at a function named main, as in C and Java.
  bool needs_main() const;
  /// Whether it includes, imports, calls or opens the other.
  bool uses(const WorkFile& other) const;

  const Item* item;
  /// Empty, or ending in a slash.
  std::string folder;
  std::string name;
  /// The name without a second extension or the marks of a copy: "sum.c" for "sum (1).c.txt".
  std::string original;
  const Language* language;
  bool is_header;

  bool has_main = false;
  /// Unit tests import the program, but are not it.
  bool is_test = false;
  /// The last parts of the names in #include "...".
  std::set<std::string> included;
  std::set<std::string> words;
  /// The words on lines that import something.
  std::set<std::string> imported;
  std::set<std::string> quoted;
  /// The functions that it defines, or in Java the types.
  std::set<std::string> defined;
};

using WorkFiles = std::vector<const WorkFile*>;

inline bool is_source_file(const WorkFile* file) { return file->language != nullptr; }

/// How many folders down the path leads.
std::size_t depth_of(std::string_view path);

/// The folder of the file that is `depth` folders down, as the teacher would find it.
std::string shown_folder(const WorkFile& file, std::size_t depth);

/// The file, and whatever in `pool` it uses, directly or not.
WorkFiles files_used_by(const WorkFile& start, const WorkFiles& pool);

/// The sources in `pool` that could start a program.
WorkFiles entry_points(const WorkFiles& pool);

}  // namespace judge::classroom
