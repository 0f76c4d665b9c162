// The unit tests of a practice kit.

#include "base/yaml/writing.hpp"
#include "export/package/parts.hpp"
#include "package/unit_tests.hpp"

namespace judge::exporting {

void add_sample_unit_tests(Job& job) {
  const package::UnitTests& tests = *job.problem.unit_tests;
  const auto add = [&](const fs::path& name, const std::string& content) {
    job.out.add(package::unit_tests_folder / name, content);
  };
  for (const File& file : tests.sample.files) add("sample/" + file.name, file.content);
  for (const File& file : tests.common) add("support/" + file.name, file.content);
  for (const File& jar : tests.sample.jars) {
    add("support" / fs::path(jar.name).filename(), jar.content);
  }
  if (!tests.framework_header.empty()) {
    add("support" / fs::path(tests.framework.single_header).filename(), tests.framework_header);
  }

  // A kit has no reference solution from which to learn the expected files and the cases, so its
  // settings list them.
  YamlDraft settings;
  settings["framework"] = tests.framework.id;
  if (!tests.defines.empty()) settings["defines"] = tests.defines;
  if (tests.runs_disabled) settings["run_disabled"] = true;
  settings["files"] = tests.expected_files;
  for (const Test& test : job.problem.tests) {
    settings["cases"][test.name.substr(test.name.find('/') + 1)] = test.args.at(1);
  }
  add(package::unit_settings_file, settings.text());
  if (!tests.common.empty()) {
    job.note(
        "Students can read the files in unit_tests/support/. See that they give no solution away.");
  }
}

}  // namespace judge::exporting
