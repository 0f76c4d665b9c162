#pragma once

#include <vector>

#include "classroom/records/records.hpp"
#include "classroom/roster/roster.hpp"

namespace judge::classroom {

/// Brings the accounts of the students, or of the staff, into line with the roster. New people get
/// an account without a code, and those who are gone become inactive. An account gives access to
/// its work, so this throws if a row might be matched to someone else's account.
void follow_roster(const Roster& roster, bool is_staff, std::vector<Account>& accounts);

}  // namespace judge::classroom
