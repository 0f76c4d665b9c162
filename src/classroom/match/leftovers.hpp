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
  /// The files that are in no problem's folder.
  WorkFiles loose;
  std::set<const WorkFile*> used;
  /// The files that are for problems that are not being graded.
  std::set<const WorkFile*> passed_over;
  /// The problem for which a file lost to another, and why.
  struct Loss {
    std::size_t problem = 0;
    std::string reason;
  };
  std::map<const WorkFile*, Loss> losses;
  /// Unjudged sources that another unjudged source uses.
  std::set<const WorkFile*> helpers;
  /// What is hidden, and clutter.
  std::vector<const Item*> set_aside;
  /// The problems that have no program, those whose program was guessed, and those whose program an
  /// override chose.
  std::set<std::size_t> lacking;
  std::set<std::size_t> guessed;
  std::set<std::size_t> chosen;
};

/// What is not judged. Each member is as in Class.
struct Leftovers {
  std::vector<Remark> unmatched;
  std::vector<Doubt> doubts;
  std::map<std::string, std::string> unknown_names;
};

/// Lists the files that are not judged. One that may have been meant as work becomes a doubt, which
/// is appended to the `doubts` that matching raised.
Leftovers list_leftovers(const std::vector<WorkFile>& files, const FileFates& fates,
                         const FileNames& names, const MatchRules& rules,
                         std::vector<Doubt> doubts);

/// Adds the file of each remark and each doubt to the student's own list of unjudged files.
void list_unjudged(const Upload& upload, const Leftovers& leftovers, const std::string& root,
                   std::vector<Remark>& unjudged);

/// Where several students gave their programs the same unknown name, offers the line for judge.yaml
/// that settles them all.
void offer_problem_names(Class& found, const std::vector<CourseProblem>& graded);

}  // namespace judge::classroom
