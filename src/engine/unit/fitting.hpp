#pragma once

#include <string_view>
#include <vector>

#include "engine/submission/sources.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// Where judge's own files are put among the program's. The name cannot clash with a submission's
/// files, because those that start with a dot are never read.
constexpr std::string_view adapter_folder = ".unit/";

/// As prepare_sources, for a problem with unit tests. The student's own tests are left out, a file
/// gets the name by which the tests ask for it, and the common files are added. The test sources
/// are not among the result's `files`.
Sources fit_to_unit_tests(Submission submission, const std::vector<Language>& languages,
                          const Problem& problem);

/// Whether the tests were written for a file of this name.
bool is_expected_file(const package::UnitTests& tests, const std::string& name);

/// A doubt if the student's code meddles with the test framework, since it may then pass tests that
/// it should fail.
std::vector<Doubt> tampering_doubts(const Sources& sources);

}  // namespace judge::engine
