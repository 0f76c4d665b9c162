#pragma once

// The steps of load_problem, which are in loading/, and what the loaders of the formats share.

#include "course/course.hpp"
#include "language/language.hpp"
#include "package/problem.hpp"
#include "package/tree.hpp"

namespace judge::package {

/// Unpacks an untrusted package into a folder that does not exist yet.
void unpack_package(const fs::path& archive, const fs::path& folder);

struct DetectedPackage {
  /// Every ICPC version counts as icpc_2025 here: its loader tells them apart.
  Format format = Format::bare;
  /// The package's own folder, below any folders that merely enclose it.
  fs::path folder;
};

/// Tells the format by the files that mark it. A folder without any is taken for bare pairs of
/// files.
DetectedPackage detect_package(const fs::path& folder);

/// Loads a package of any format but ICPC's. `problem.format` says which.
void load_other_format(PackageTree& tree, const Course& course, Problem& problem);

/// If the package is a practice kit, puts its rules for prompts and penalties over the problem's.
void take_rules_of_kit(const PackageTree& tree, Problem& problem);

/// Luogu's test data: pairs, with config.yml, checker.cpp or both.
void load_luogu(PackageTree& tree, Problem& problem);

namespace polygon {
/// Loads a package from Codeforces' Polygon, described by problem.xml. What Polygon calls a
/// standard package lacks the generated inputs and all answers, so their paths are left empty.
void load(PackageTree& tree, Problem& problem);
}  // namespace polygon

/// The flags with which our own comparison does the job of a stock checker such as "rcmp6".
std::optional<std::vector<std::string>> flags_of_stock_checker(std::string_view name);

/// Offers testlib.h to the package's programs. It is the package's own, or else the first in
/// `other_folders` or among the system's headers.
void provide_testlib(PackageTree& tree, std::vector<fs::path> other_folders, Problem& problem);

/// Whether the format gives the checker or the interactor a solution's source, and that program's
/// own text shows that it may look for it.
bool may_look_for_source(PackageTree& tree, const std::vector<Language>& languages,
                         const Problem& problem);

/// config.yaml or else config.yml, in any letter case.
std::optional<PackageTree::Entry> find_config(const PackageTree& tree);

/// The words of one text, or of a list of texts.
std::vector<std::string> words_in(const Yaml& value);
/// Fails at `value` with "unknown WHAT 'WORD'" unless the word is in `known`, a list separated by
/// spaces.
void require_known(const Yaml& value, std::string_view what, const std::string& word,
                   std::string_view known);

void warn(Problem& problem, const Location& where, const std::string& text);

}  // namespace judge::package
