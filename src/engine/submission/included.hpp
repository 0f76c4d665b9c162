#pragma once

#include <vector>

#include "engine/submission/sources.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// Puts the package's files over the submission's, with a note on each that they replace.
void add_included(Sources& sources, const std::vector<File>& included);

bool holds_header(const Submission& submission);

/// One of the package's own programs, with the package's constants filled in.
Submission read_package_program(const Problem& problem, const package::ProgramSource& source);

/// Prepares the sources of a solution of this problem, together with the files that the package
/// adds to it, and with the package's constants if it is one of the package's own.
Sources prepare_solution(const Submission& submission, const std::vector<Language>& languages,
                         const Problem& problem);

}  // namespace judge::engine
