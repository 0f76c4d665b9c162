#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "course/course.hpp"

namespace judge::classroom {

/// Whether a part of the path is a file manager's, an editor's or git's own record, and never work.
bool is_junk(std::string_view path);
/// The path up to its first part that is a backup, or the folder of a build or of libraries. Empty
/// if it has none. Such things are not judged, but are listed, since they could hold work.
std::string_view clutter_root(std::string_view path);
inline bool is_clutter(std::string_view path) { return !clutter_root(path).empty(); }
/// Whether a part of the path starts with a dot.
bool is_hidden(std::string_view path);
inline bool is_set_aside(std::string_view path) { return is_hidden(path) || is_clutter(path); }

/// What the names of students' files and folders mean.
class FileNames {
 public:
  /// `libraries` is as in ScanOptions.
  FileNames(const Course& course, const std::vector<CourseProblem>& graded,
            std::set<std::size_t> libraries = {});

  /// The graded problems, and then the course's.
  const std::vector<std::string>& ids() const { return ids_; }
  std::size_t graded_count() const { return graded_count_; }

  /// Null for a header, and for anything else that is no source.
  const Language* language(const std::string& name) const;
  bool is_header(const std::string& name) const;
  /// Whether the problem asks for a function or a class, so that a header alone is a submission.
  bool takes_libraries(std::size_t problem) const { return libraries_.contains(problem); }
  /// Whether it is a source, or a header where some problem takes one.
  bool may_be_work(const std::string& name) const {
    return language(name) != nullptr || (!libraries_.empty() && is_header(name));
  }

  /// "sum (1).c" for "sum (1).c.txt" and "sum (1).c.c".
  std::string with_one_extension(std::string name) const;
  /// Like with_one_extension, but also without the marks of a copy: "sum.c".
  std::string original(const std::string& name) const;

  /// Whether it is a problem's id, or one of its other names.
  bool is_a_name(const std::string& stem) const;

  /// The problem that it is named after, as a place in ids(). The name of a folder ends in a slash.
  std::optional<std::size_t> problem_of(const std::string& name) const;
  /// Like problem_of, but an archive stands for the folder that it would unpack to.
  std::optional<std::size_t> problem_of_entry(const std::string& name) const;
  /// The problems whose names occur in this one as whole words. `two_sum.c` counts for sum only if
  /// there is no problem two_sum.
  std::vector<std::size_t> problems_in(const std::string& name) const;
  /// The graded problems whose ids occur anywhere in the name, or of which it may be a misspelling.
  std::vector<std::size_t> problems_near(const std::string& name) const;
  /// "Did you mean 'sum'?" if the name is near a problem's, and otherwise empty.
  std::string hint_for(const std::string& name) const;
  std::string why_unmatched(const std::string& name) const;

 private:
  bool is_code(const std::string& name) const;
  std::optional<std::size_t> find_id(const std::string& stem) const;
  std::optional<std::size_t> find_name(const std::string& stem) const;
  std::string stem_of(const std::string& name) const;

  const std::vector<Language>& languages_;
  std::vector<std::string> ids_;
  std::size_t graded_count_;
  std::set<std::size_t> libraries_;
  /// The problems by the keys of their `names`, and by those of their ids too.
  std::map<std::string, std::size_t> by_name_;
  std::multimap<std::string, std::size_t> by_name_or_id_;
};

}  // namespace judge::classroom
