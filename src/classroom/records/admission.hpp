#pragma once

#include <vector>

#include "classroom/records/records.hpp"
#include "classroom/roster/roster.hpp"

namespace judge::classroom {

/// Changes the accounts of students, or of staff, to those that the roster has. People who are new
/// get an account without a code, and those who are gone become inactive. Whoever gets an account
/// gets its work, so this throws where a row could be someone else's.
void follow_roster(const Roster& roster, bool is_staff, std::vector<Account>& accounts);

}  // namespace judge::classroom
