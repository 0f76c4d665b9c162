#pragma once

/// Students try their class out with a main function of their own, and hand that in too. Where the
/// package's driver starts the program, it must not get in the way.

#include <set>
#include <string>
#include <vector>

#include "engine/submission/sources.hpp"

namespace judge::engine {

/// For C, C++ and Java. Leaves out the sources that only try out the student's other code. In
/// sources that also hold a part of the solution, it renames what would clash with the driver. Each
/// change gets a note.
void set_aside_own_mains(Sources& sources, const std::vector<File>& included, const File& driver,
                         const std::string& problem_id);

/// The words of their code, and the parts of the paths and dotted names in their strings.
std::set<std::string> words_in_code(const std::vector<File>& files);

}  // namespace judge::engine
