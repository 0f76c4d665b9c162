#pragma once

/// Lets a student run their code on a test file that they have written themselves.

#include <string>
#include <vector>

#include "package/unit_tests.hpp"

namespace judge::engine {

/// The first sample test, which a student can start from. It is empty if there is none.
File test_to_start_from(const package::UnitTests& tests);

/// The problem with this source as its only test, in place of the one to start from. The result has
/// no secret file and no reference, so a student may see all that comes of building and running it.
/// Its cases are still to be listed.
Problem with_own_test(Problem problem, const std::vector<Language>& languages,
                      const std::string& source);

}  // namespace judge::engine
