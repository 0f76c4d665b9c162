#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "classroom/match/match.hpp"
#include "classroom/match/work_file.hpp"

namespace judge::classroom {

/// What matching made of the files of one upload.
struct FileFates {
  /// Those in no problem's folder.
  WorkFiles loose;
  std::set<const WorkFile*> used;
  /// They are for the course's other problems.
  std::set<const WorkFile*> passed_over;
  /// Why a file lost to another.
  std::map<const WorkFile*, std::string> reasons;
  /// What is hidden, and clutter.
  std::vector<const Item*> set_aside;
  bool lacks_a_problem = false;
};

/// Tells the teacher of what is not judged. What may have been meant as work is a doubt.
void list_leftovers(const std::vector<WorkFile>& files, const FileFates& fates,
                    const FileNames& names, const MatchRules& rules, std::vector<Remark>& unmatched,
                    std::vector<Doubt>& doubts);

}  // namespace judge::classroom
