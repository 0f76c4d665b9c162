#pragma once

// The parts of a package, for the sources in src/export that write one.

#include <string>
#include <vector>

#include "export/package/package.hpp"
#include "export/statement/statement.hpp"
#include "package/formats/icpc/icpc.hpp"

namespace judge::exporting {

using package::FiledSolution;
using package::ProgramSource;
using package::icpc::side_file;

/// One export under way.
struct Job {
  const Problem& problem;
  Version version = Version::modern;
  Layout layout;
  /// The recipe's groups that have bounds of their own in the validator made from the schema, such
  /// as "secret/small".
  std::vector<std::string> narrowed_groups;
  Export out;

  bool is_legacy() const { return version == Version::legacy; }
  void note(std::string text) { out.notes.push_back(std::move(text)); }
  [[noreturn]] void refuse(const std::string& what, const std::string& remedy) const {
    fail_unsayable(problem, version, what, remedy);
  }
};

constexpr std::string_view schema_validator_name = "from_schema";
constexpr const char* use_modern = "Use --format 2025-09.";

/// Whether the checker or the interactor speaks another judge's protocol.
bool needs_adapter(const Problem& problem);
/// Whether outputs are compared by lines, for which the standard has no flag.
bool compares_lines(const Problem& problem);
/// Whether the source of the checker or the interactor suggests that it gives part of a test's
/// points.
bool checker_may_score(const Problem& problem);

void add_problem_yaml(Job& job, const std::vector<Statement>& statements);
void add_tests(Job& job);
void add_sample_unit_tests(Job& job);
void add_output_validator(Job& job);
void add_input_validators(Job& job);
void add_solutions(Job& job, const JudgeSolution& judge);
/// Notes what the other steps have dropped or changed, and so must be called last.
void note_omissions(Job& job);
/// A program's files, with the package's constants filled in.
std::vector<File> program_files(const Problem& problem, const package::ProgramSource& source);
/// Copies a folder of the problem's package, if it has one of that name.
void copy_folder(Job& job, const std::string& name);

}  // namespace judge::exporting
