#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "classroom/class.hpp"
#include "classroom/download/site_name.hpp"
#include "classroom/download/unpack.hpp"
#include "classroom/match/match.hpp"
#include "course/course.hpp"

namespace judge::classroom {

struct ScanOptions {
  /// Detected from the files unless it is given.
  std::optional<Layout> layout;
  MatchRules rules;
  NameHints names;
  /// Asked only if the download is from Canvas.
  std::function<KnownPeople()> known_people;
  /// Where the results go, which is no student's folder.
  fs::path out;
  /// The places of the graded problems that ask for a function or a class, and not for a program.
  std::set<std::size_t> libraries;
  /// If it is given, each student's history is read too.
  std::optional<WantedCommits> commits;
  /// The assignment that is being graded, or empty. It selects among the attempts in a server's
  /// records, each of which names its assignment.
  std::string assignment;
};

/// Finds who handed in what for the `graded` problems, in a folder or an archive, which is only
/// read. Files for the course's other problems are passed over.
Class scan_class(const fs::path& submissions, const Course& course,
                 const std::vector<CourseProblem>& graded, const ScanOptions& options);

/// Throws if nobody has anything to judge. That means a wrong folder or assignment, and must not
/// give the whole class 0.
void require_hand_ins(const Class& found, const fs::path& submissions,
                      const std::vector<CourseProblem>& graded);

}  // namespace judge::classroom
