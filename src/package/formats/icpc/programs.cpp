#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "package/formats/icpc/parts.hpp"

namespace judge::package::icpc {
namespace {

/// Each entry of the folder is one program.
std::vector<ProgramSource> programs_in(PackageTree& tree, const std::string& folder,
                                       const Dialect& dialect) {
  std::vector<ProgramSource> programs;
  for (const PackageTree::Entry& entry : tree.entries_of(folder)) {
    const fs::path extension = entry.path.extension();
    const bool is_aside = to_lower(entry.name).starts_with("readme") || extension == ".h" ||
                          extension == ".hpp" || entry.name == "__pycache__";
    if (tree.check_contents(entry).empty() || is_aside) continue;
    programs.push_back({.name = folder + "/" + entry.name,
                        .path = entry.path,
                        .language = language_by_shebang(entry, dialect)});
  }
  // Some packages keep a header beside the one file that includes it.
  for (const PackageTree::Entry& entry : tree.entries_of(folder)) {
    if (entry.path.extension() != ".h" && entry.path.extension() != ".hpp") continue;
    for (ProgramSource& program : programs) program.resources.push_back(entry.path);
  }
  return programs;
}

std::optional<ProgramSource> find_output_validator(PackageTree& tree) {
  const auto folder = tree.find("output_validator");
  if (!folder) return std::nullopt;
  const std::vector<PackageTree::Entry> inside = tree.entries_of("output_validator");
  if (inside.empty()) {
    throw Error({display_path(folder->path)}, "this is not a folder with a program in it",
                "Put the validator's source in it, or remove it to compare with the answers.");
  }
  // Packages made for problemtools keep the program one level down.
  const PackageTree::Entry& program =
      inside.size() == 1 && inside.front().is_folder ? inside.front() : *folder;
  tree.check_contents(program);
  return ProgramSource{.name = folder->name, .path = program.path};
}

std::vector<ProgramSource> find_output_validators(PackageTree& tree, const Dialect& dialect) {
  std::vector<ProgramSource> validators = programs_in(tree, "output_validators", dialect);
  const std::optional<ProgramSource> modern = find_output_validator(tree);
  if (!validators.empty() && (modern || dialect.format == Format::icpc_2025)) {
    throw Error({display_path(tree.root() / "output_validators")},
                "this folder belongs to the legacy format",
                "In a 2025-09 package, the validator is the folder output_validator.");
  }
  if (modern) validators.push_back(*modern);
  if (validators.empty() && dialect.has_custom_validation) {
    dialect.yaml[dialect.yaml["validation"] ? "validation" : "type"].fail(
        "this needs an output validator, but the package has none",
        dialect.is_legacy() ? "Put one in output_validators/." : "Put one in output_validator/.");
  }
  if (!validators.empty() && dialect.is_legacy() && !dialect.has_custom_validation) {
    throw Error({display_path(validators.front().path)}, "problem.yaml does not ask for this",
                modern ? "Write 'problem_format_version: 2025-09' there."
                       : "Write 'validation: custom' there, or remove the validator.");
  }
  return validators;
}

void load_output_validators(PackageTree& tree, const Dialect& dialect, Problem& problem) {
  const std::vector<ProgramSource> validators = find_output_validators(tree, dialect);
  if (validators.empty()) return;
  if (validators.size() > 1 && (dialect.is_interactive || dialect.is_multi_pass)) {
    throw Error({display_path(validators[1].path)},
                "an interactive or multi-pass problem can have only one output validator",
                "Put all the files of that program in one folder.");
  }
  (dialect.is_interactive ? problem.interactor : problem.checker) = validators.front();
  problem.further_checkers.assign(validators.begin() + 1, validators.end());
}

void load_input_validators(PackageTree& tree, const Dialect& dialect, Problem& problem) {
  for (const char* folder : {"input_validators", "input_format_validators"}) {
    for (ProgramSource& validator : programs_in(tree, folder, dialect)) {
      const fs::path extension = validator.path.extension();
      if (extension != ".ctd" && extension != ".viva") {
        problem.input_validators.push_back(std::move(validator));
        continue;
      }
      problem.warnings.push_back(fmt::format(
          "{} is not run: {} validators are not supported; no verdict depends on it",
          display_path(validator.path), extension == ".ctd" ? "Checktestdata" : "VIVA"));
    }
  }
}

void load_grader(PackageTree& tree, const Dialect& dialect, Problem& problem) {
  const std::vector<ProgramSource> graders = programs_in(tree, "graders", dialect);
  if (graders.empty()) return;
  if (dialect.format == Format::icpc_2025) {
    throw Error({display_path(tree.root() / "graders")}, "this folder belongs to the legacy format",
                "In a 2025-09 package, groups are scored by score_aggregation.");
  }
  if (graders.size() > 1) {
    throw Error({display_path(graders[1].path)}, "a package can have only one grader",
                "Put all the files of that program in one folder.");
  }
  problem.grader = graders.front();
}

void load_included(PackageTree& tree, Problem& problem) {
  for (const PackageTree::Entry& folder : tree.entries_of("include")) {
    if (!folder.is_folder) {
      if (to_lower(folder.name).starts_with("readme")) continue;
      throw Error({display_path(folder.path)}, "this file is in no language's folder",
                  "Move it to one such as include/cpp/, or to include/default/ for all languages.");
    }
    for (const fs::path& path : tree.check_contents(folder)) {
      if (contains(path, fs::path("__pycache__"))) continue;
      problem.included[folder.name].push_back(
          {path.lexically_relative(folder.path),
           with_constants(decode_data(read_file(path)).text, problem.constants)});
    }
  }
}

}  // namespace

std::string language_by_shebang(const PackageTree::Entry& program, const Dialect& dialect) {
  if (!dialect.is_legacy() || program.is_folder || !program.name.ends_with(".py")) return {};
  const std::string text = read_file(program.path);
  return text.starts_with("#!") && text.find("python2") < text.find('\n') ? "python2" : "";
}

void load_programs(PackageTree& tree, const Dialect& dialect, Problem& problem) {
  // A static validator changes scores, so judging without it could give wrong marks.
  if (const auto folder = tree.find("static_validator");
      folder && !tree.check_contents(*folder).empty()) {
    throw Error({display_path(folder->path)}, "static validators are not supported",
                "Remove the folder to judge on the tests alone.");
  }
  load_output_validators(tree, dialect, problem);
  load_input_validators(tree, dialect, problem);
  load_grader(tree, dialect, problem);
  load_solutions(tree, dialect, problem);
  load_included(tree, problem);
}

}  // namespace judge::package::icpc
