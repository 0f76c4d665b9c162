// What the formats other than ICPC's have in common.

#include <algorithm>
#include "base/display.hpp"
#include "base/strings.hpp"
#include "package/formats/hydro/hydro.hpp"
#include "package/formats/pairs/pairs.hpp"
#include "package/loaders.hpp"

namespace judge::package {
namespace {

/// Formats other than ICPC's may have no place for a reference solution. So this takes those in
/// submissions/accepted/, and one with the customary name std, such as std.cpp.
void find_solutions(PackageTree& tree, const Course& course, Problem& problem) {
  for (const char* name : {"submissions/accepted", ".", "testdata"}) {
    const auto folder = tree.find_folder(name);
    if (!folder) continue;
    for (const PackageTree::Entry& entry : tree.list_visible(folder->path)) {
      const bool is_named_so =
          folder->name == "accepted" || to_lower(entry.path.stem().native()) == "std";
      if (!is_named_so || entry.is_folder ||
          language::language_of_file(course.languages, entry.name) == nullptr)
        continue;
      problem.solutions.push_back(
          {.source = {.name = printable_line(entry.name),
                      .path = entry.path.lexically_normal(),
                      .is_solution = true},
           .folder = "accepted",
           .expectations = {{.origin = "its name",
                             .permitted = {Verdict::ac},
                             .time_bound = Expectation::TimeBound::lower}}});
    }
  }
}

/// If tests have limits of their own, the loosest become the problem's, which results show. A test
/// then keeps only the limits that differ from those.
void take_loosest_limits(Problem& problem) {
  if (problem.tests.empty()) return;
  const Limits stated = problem.limits;
  problem.limits = problem.tests.front().limits.over(stated);
  for (Test& test : problem.tests) {
    const Limits own = test.limits.over(stated);
    test.limits = {own.time, own.memory};
    problem.limits.time = std::max(problem.limits.time, own.time);
    problem.limits.memory = std::max(problem.limits.memory, own.memory);
  }
  for (Test& test : problem.tests) {
    if (test.limits.time == problem.limits.time) test.limits.time.reset();
    if (test.limits.memory == problem.limits.memory) test.limits.memory.reset();
  }
}

}  // namespace

void load_other_format(PackageTree& tree, const Course& course, Problem& problem) {
  if (problem.format == Format::polygon) polygon::load(tree, problem);
  if (problem.format == Format::luogu) load_luogu(tree, problem);
  if (problem.format == Format::hydro) hydro::load(tree, problem);
  if (problem.format == Format::bare) load_bare_folder(tree, problem);
  take_loosest_limits(problem);
  find_solutions(tree, course, problem);
  // None of these formats states an output limit, and their judges allow more than the ICPC's do.
  if (problem.format != Format::bare && !course.states_output_limit) {
    problem.limits.output = mib(64);
  }
  for (const Test& test : problem.tests) problem.make_room_for(test.answer);
}

}  // namespace judge::package
