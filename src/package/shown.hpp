#pragma once

#include <string>
#include <vector>

#include "package/problem.hpp"

namespace judge::package {

constexpr const char* interaction_title = "Interaction (< to your program, > from it)";

/// The files that stand for a test wherever students see it. Any of them may be empty.
struct ShownTest {
  fs::path input;
  fs::path answer;
  /// An example of the dialogue, in place of the other two.
  fs::path interaction;
};

/// The test's own files, unless the package has others for display. In an interactive problem the
/// test's own files are never shown, because they are for the interactor.
ShownTest shown_files(const Problem& problem, const Test& test);

/// Whether students are shown the very input and answer that the test is judged with.
bool is_shown_as_it_is(const Problem& problem, const Test& test);

/// The test's arguments and files, each under a title.
std::vector<File> other_inputs(const Test& test);

}  // namespace judge::package
