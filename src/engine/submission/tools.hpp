#pragma once

#include <vector>

#include "engine/submission/sources.hpp"
#include "package/problem.hpp"

/// A package's checkers, validators and generators. Unlike a submission, a tool may bring a `build`
/// or `run` script.
namespace judge::engine {

constexpr std::string_view script_language_id = "build and run scripts";

/// A language that runs a tool's `build` and `run` scripts, so that they are sandboxed and stored
/// like any program. The scripts can read whatever C++ and Python can in `languages`.
Language script_language(const std::vector<Language>& languages);

/// Prepares the sources of a package's tool, together with judge_checker.hpp and those of its
/// resources that the tool mentions.
Sources prepare_tool(Submission tool, const package::ProgramSource& source, const Problem& problem,
                     const std::vector<Language>& languages, const Language& scripts);

/// Whether a source includes testlib.h, and that is not among the files.
bool lacks_testlib(const Sources& sources);

}  // namespace judge::engine
