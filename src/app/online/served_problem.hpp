#pragma once

#include <string>
#include <vector>

#include "app/workspace.hpp"
#include "export/statement/page.hpp"

namespace judge::app {

/// Files that the editor can start with.
struct Starter {
  std::string language;
  std::vector<File> files;
};

/// What a student types in order to try a program out.
enum class OwnInput {
  input,
  /// All that the interactor would say.
  replies,
  /// The input of one of several passes.
  one_pass,
  /// The source of a unit test.
  test_file
};

/// A problem as the server holds it, until the course changes or the staff rejudge it.
struct ServedProblem {
  CourseProblem entry;
  /// Why the package cannot be used, for the staff. Work for it is still taken, and gets JE.
  std::string fault;
  Problem problem;
  /// A digest of the problem, its settings and this build of judge. Each outcome records the basis
  /// on which it was judged.
  std::string basis;
  exporting::StatementParts statement;
  /// The attachments, a statement in PDF, and the unit tests that students may read.
  std::vector<File> downloads;
  /// One for each language that the attachments are in.
  std::vector<Starter> starters;
  /// Without starters: an empty file for each language that is allowed and installed.
  std::vector<Starter> blanks;
  /// A digest of the names and times of the package's files, taken just after it was read.
  Digest stamp;

  bool has_changed() const;
  const std::string& title() const { return problem.title.empty() ? entry.id : problem.title; }
  OwnInput own_input() const;
};

ServedProblem serve_problem(Workspace& workspace, const CourseProblem& entry,
                            const OnStep& on_step);

/// The script and the style that show the formulas of a statement. Each is read from KaTeX's files
/// when it is first needed. Both throw if KaTeX is missing.
const std::string& formula_script();
const std::string& formula_style();

}  // namespace judge::app
