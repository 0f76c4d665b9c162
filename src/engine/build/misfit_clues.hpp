#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/files.hpp"
#include "language/compiler_log.hpp"
#include "language/scanner.hpp"

namespace judge::engine {

/// The name of one of the student's files, and a line's number.
using OwnLine = std::pair<std::string, std::size_t>;

/// What one error points at. The words come from the teacher's source, and must not be shown.
struct Clues {
  std::string text;
  /// The names that the error itself gives.
  std::set<std::string> named;
  /// The names in the teacher's statement that led to it, each with its distance from the place.
  std::map<std::string, std::size_t> used;
  /// The names in the few statements before that one.
  std::set<std::string> used_before;
  /// The student's line where the error arose. If it arose in a library, the line that led there.
  std::optional<OwnLine> own_error;
  std::set<OwnLine> noted;
};

class ClueFinder {
 public:
  ClueFinder(const std::vector<File>& own, const std::vector<File>& hidden);

  Clues clues_in(const language::TracedError& error) const;
  /// Whether the teacher's code has this name anywhere.
  bool is_used(const std::string& name) const;

 private:
  void add_statement(const File& file, const language::TracedError::Place& place,
                     Clues& clues) const;

  const std::vector<File>& own_;
  const std::vector<File>& hidden_;
  /// Without comments, by the name of the teacher's file.
  std::map<std::string, std::vector<language::Token>> tokens_;
  std::set<std::string> words_;
};

}  // namespace judge::engine
