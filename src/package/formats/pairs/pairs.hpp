#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "package/problem.hpp"
#include "package/tree.hpp"

/// Tests that are known only by the names of their files.
namespace judge::package {

struct TestPair {
  /// What the two names share: "3", "small/sum3".
  std::string name;
  fs::path input;
  fs::path answer;
};

/// The pairs, in natural order. Throws if an input has two answers that differ, or has none and the
/// problem has no interactor.
std::vector<TestPair> find_pairs(PackageTree& tree, Problem& problem);

/// A secret test in the group "secret", or in `subgroup` below it.
Test secret_test(const TestPair& pair, const std::string& subgroup = {});

/// Whole shares that add up to `total`, the larger ones last.
std::vector<double> even_shares(double total, std::size_t count);

/// Loads a folder that has pairs and no configuration.
void load_bare_folder(PackageTree& tree, Problem& problem);

}  // namespace judge::package
