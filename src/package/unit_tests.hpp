#pragma once

/// The folder unit_tests/ of a package. Its cases are known only once the tests have been built and
/// run with the reference, so the problem has no tests until engine::add_unit_cases has done that.

#include <string>
#include <string_view>
#include <vector>

#include "base/hash.hpp"
#include "course/course.hpp"
#include "language/framework.hpp"
#include "package/problem.hpp"

namespace judge::package {

class PackageTree;

constexpr std::string_view unit_tests_folder = "unit_tests";
constexpr std::string_view unit_settings_file = "settings.yaml";

/// The sample and the secret tests are two programs. The one whose output a student may see is
/// built and run without any secret file.
struct UnitSide {
  /// "sample" or "secret".
  std::string name;
  /// What it has beside the common files.
  std::vector<File> files;
  /// The sources that may hold its cases.
  std::vector<std::string> tests;
  /// The package's and the framework's, under the names that they have beside a program.
  std::vector<File> jars;

  static void fields(auto& self, auto& each) { each(self.files, self.tests, self.jars); }
};

struct UnitCase {
  /// What the adapter is told in order to run it.
  std::string id;
  std::string name;
  /// Its suite or class, or else its file without the extension.
  std::string group;
  /// The path of its source, where the adapter tells.
  std::string file;

  static void fields(auto& self, auto& each) { each(self.id, self.name, self.group, self.file); }
};

struct UnitTests {
  /// The framework, together with the extras that these tests use.
  language::Framework framework;
  /// What students may read and both sides get: support/, include/, and whatever in sample/ is no
  /// test.
  std::vector<File> common;
  UnitSide sample{"sample"};
  UnitSide secret{"secret"};
  /// The package's own copy of the framework's single header, or empty.
  std::string framework_header;
  /// NAME or NAME=value.
  std::vector<std::string> defines;
  bool runs_disabled = false;
  /// The names, without folders, of the files that a student is to hand in.
  std::vector<std::string> expected_files;
  /// The reference's files, which tell a student's declaration from the one that the tests need.
  std::vector<File> reference;
  /// The sample cases, where the settings list them because there is no reference, as in a kit.
  std::vector<UnitCase> stated_cases;
  /// A digest of those members above that decide a build or a result.
  Digest digest;

  const UnitSide& side_of(const Test& test) const { return test.is_sample() ? sample : secret; }
};

/// Gives the problem its `unit_tests`, if the package has that folder. The rest of the problem must
/// have been loaded.
void load_unit_tests(PackageTree& tree, const Course& course, Problem& problem);

/// The file of a jar that the host has under this name, or an empty path.
fs::path installed_jar(const std::string& name);

/// The case as one of judge's tests. Its `args` are the side's name and the case's id.
Test test_of(const UnitSide& side, const UnitCase& unit_case);

}  // namespace judge::package
