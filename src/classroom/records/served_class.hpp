#pragma once

/// The records of `judge serve` as a Class. The server's own marks and those of `judge grade` both
/// start from here, and go through the same rules.

#include "classroom/class.hpp"
#include "classroom/records/records.hpp"
#include "course/course.hpp"

namespace judge::classroom {

/// The file of records in a data folder. A path that ends in .sqlite, such as a backup's, is taken
/// for the file itself.
fs::path records_file_in(const fs::path& data);

/// Whether the attempt counts for this assignment. An empty name stands for any. The attempt's own
/// assignment may no longer have its problem, as after a change of name. It then counts for any
/// assignment that has the problem and had opened by the time of the attempt.
bool is_for(const Attempt& attempt, const std::string& assignment, const Course& course);

HandIn hand_in_of(const Attempt& attempt, const Account& owner,
                  const std::shared_ptr<const Records>& records);

/// A student for each account, in that order, with those of the attempts that are for `graded`.
Class served_class(const std::shared_ptr<const Records>& records,
                   const std::vector<Account>& accounts, const std::vector<Attempt>& attempts,
                   const Course& course, const std::vector<CourseProblem>& graded,
                   const std::string& assignment);

/// Reads all the students. One who has been taken off the roster is kept only if they handed in
/// work.
Class read_served_class(const fs::path& file, const Course& course,
                        const std::vector<CourseProblem>& graded, const std::string& assignment);

}  // namespace judge::classroom
