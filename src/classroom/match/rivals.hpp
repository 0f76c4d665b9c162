#pragma once

/// The choice among the programs that one upload has for one problem. Each file that loses is
/// recorded in the upload's FileFates, with the reason.

#include <functional>

#include "classroom/match/hand_in.hpp"
#include "classroom/match/leftovers.hpp"

namespace judge::classroom {

using Programs = std::vector<ProgramFiles>;

/// A library's headers count as source.
bool holds_source(const Programs& programs);
/// False for a report or the like that is only named after the problem.
bool may_be_a_program(const ProgramFiles& program);
/// The number that the course site gave to the newest upload of the program.
std::uint64_t serial_of(const ProgramFiles& program);

void record_loss(const ProgramFiles& program, const FileFates::Loss& loss, FileFates& fates);
/// Removes all but the programs of the highest merit.
void keep_best(Programs& programs, const std::function<int(const ProgramFiles&)>& merit,
               const FileFates::Loss& loss, FileFates& fates);

/// Returns the programs that compete for the problem, each with the number of its attempt. Backups
/// and the leftovers of a build do not compete. `id` is the problem's id.
Programs choose_rivals(Programs programs, std::size_t problem, const std::string& id,
                       FileFates& fates);

}  // namespace judge::classroom
