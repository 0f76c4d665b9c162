#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "package/problem.hpp"

namespace judge::exporting {

using Combine = package::ScoreGroup::Combine;

enum class Version { modern, legacy };

/// "2025-09" or "legacy".
std::string_view name_of(Version version);

/// Throws an Error which says that a package of this version cannot do `what`.
[[noreturn]] void fail_unsayable(const Problem& problem, Version version, const std::string& what,
                                 const std::string& remedy);

struct PlacedTest {
  /// Its place in Problem::tests. One test may be placed several times.
  std::size_t index = 0;
  /// The path below data/ without an extension.
  std::string name;
};

/// data/sample, data/secret, or a group directly in it.
struct DataGroup {
  std::string name;
  std::vector<PlacedTest> tests;
  /// One of all_or_nothing, sum and min.
  Combine combine = Combine::all_or_nothing;
  /// Empty where the checker gives the points.
  std::optional<double> worth = 0;
  /// Earlier groups that must pass.
  std::vector<std::string> needs;

  std::optional<double> worth_of_test() const;
};

/// Where each test goes, and what it earns there. The secret groups' scores are added up.
struct Layout {
  DataGroup samples{.name = "sample"};
  std::vector<DataGroup> groups;
  bool is_scored = false;
  /// Whether nothing scores unless the samples pass.
  bool needs_samples = false;
  /// Whether the checker may give a part of what a test is worth.
  bool checker_scores = false;
  /// Whether the testdata.yaml files of a legacy package are copied as they are.
  bool keeps_grading = false;
  /// What the scores were multiplied by to make them whole.
  int scale = 1;

  std::optional<double> total() const;
};

/// Places the tests in groups. Throws if this version of the format cannot score as the entry does.
Layout lay_out(const Problem& problem, const CourseProblem& entry, Version version,
               bool checker_scores);

/// Candidate layouts for a scored problem. The caller takes the first that scores as the problem
/// does. Each is `layout`, which has no groups yet, with groups added.
std::vector<Layout> scored_layouts(const Problem& problem, const CourseProblem& entry,
                                   Version version, Layout layout);

/// The name, with each character that the standard forbids replaced.
std::string legal_name(std::string_view name);

}  // namespace judge::exporting
