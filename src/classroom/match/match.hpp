#pragma once

#include "classroom/download/item.hpp"
#include "classroom/match/file_choice.hpp"
#include "classroom/match/file_names.hpp"

namespace judge::classroom {

struct MatchRules {
  /// The assignment has one problem, so a source need not be named after it.
  bool any_source = false;
  /// The student has said which problem the files are for, so no remark speaks of finding that out.
  bool is_problem_stated = false;
  /// The course's, for sources that are not Unicode. Empty if it is to be guessed.
  std::string encoding;
  std::vector<FileChoice> choices;
};

/// Fills in the student's candidates, from every attempt. The portfolio's archives must have been
/// opened and its links followed. Remarks go to `found`. Throws if a choice names no file.
Student match_portfolio(const Portfolio& portfolio, const FileNames& names, const MatchRules& rules,
                        Class& found);

}  // namespace judge::classroom
