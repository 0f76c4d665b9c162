#pragma once

// The checks that `judge verify` is made of. Each adds what it finds to `found`.

#include <optional>
#include <string>
#include <vector>

#include "authoring/verify/verify.hpp"

namespace judge::authoring::verifying {

/// Checks what the ICPC standard requires but loading a package does not.
void check_standard(const Problem& problem, Verification& found);

void check_inputs(Engine& engine, const Problem& problem, Verification& found);
void check_duplicates(Engine& engine, const Problem& problem, Verification& found);
void check_comparison(Engine& engine, const Problem& problem, Verification& found);
void check_bounds(Engine& engine, const Problem& problem, Verification& found);
/// data/invalid_input, data/invalid_output and data/valid_output.
void check_self_tests(Engine& engine, const Problem& problem, Verification& found);

void check_solutions(Engine& engine, const Problem& problem, const ProblemToVerify& subject,
                     Verification& found);
/// These three use the results of check_solutions, so they must run after it.
void check_penalties(Engine& engine, const Problem& problem, Verification& found);
void check_time_limit(Engine& engine, const Problem& problem, bool is_inferred,
                      Verification& found);
void check_answers(Engine& engine, const Problem& problem, Verification& found);

/// Gives the checker or the interactor outputs that no right solution prints.
void probe_checker(Engine& engine, const Problem& problem, Verification& found);

/// Warns if one output, printed on every test, would earn much under the entry's credit.
void check_constant_output(Engine& engine, const Problem& problem, const CourseProblem& entry,
                           Verification& found);

/// Whether the package has a Checktestdata or VIVA validator, which judge does not run.
bool has_unsupported_validators(const Problem& problem);
/// The tests in a self-test folder of data/, with their arguments.
std::vector<Test> self_tests(const Problem& problem, const std::string& folder);
/// The .out file beside its answer, which need not exist.
fs::path output_file_of(const Test& test);

Location place_of(const fs::path& file);
/// Where to report a fault in the test's input or answer. If that file was generated outside the
/// package, this names the package and the test.
Location place_of(const Problem& problem, const Test& test, const fs::path& file);

/// Adds the first few errors, and then one that gives their total. `what` is such as "inputs are
/// invalid".
void add_first_errors(const Problem& problem, const std::vector<std::optional<Error>>& errors,
                      std::string_view what, Verification& found);

/// The problem with only the solutions and tests that `part` names. Throws for a pattern that names
/// nothing.
Problem part_of(Problem problem, const PartToVerify& part);

}  // namespace judge::authoring::verifying
