#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/verify/verify.hpp"
#include "classroom/marks/grading.hpp"
#include "classroom/student_view.hpp"
#include "engine/host/doctor.hpp"
#include "engine/result.hpp"

/// Wording that the text, the JSON and the pages share, so that they all say the same.
namespace judge::report {

using classroom::Adjustment;
using classroom::Remark;
using classroom::StudentMarks;

/// One for each test. Empty for a test that was not run.
using Verdicts = std::vector<std::optional<Verdict>>;

inline bool is_failure(std::optional<Verdict> verdict) { return verdict && verdict != Verdict::ac; }

/// How often each occurs, in the order of the verdicts, and with the empty one last.
std::vector<std::pair<std::optional<Verdict>, std::size_t>> count_verdicts(
    const Verdicts& verdicts);

/// '.' for AC, '-' for a test that was not run, and otherwise the verdict's first letter.
char letter_of(std::optional<Verdict> verdict);

/// "12 accepted, 3 wrong answer, 40 not run"
std::string tally_in_words(const Verdicts& verdicts);

/// "30 of 40", or the score alone where there is no bound.
std::string score_out_of(double score, std::optional<double> most);

/// "30 of 40 (wrong answer)". The verdict is empty if nothing was handed in.
std::string result_in_words(std::optional<double> mark, double points,
                            std::optional<Verdict> verdict);

/// Why the score is 0 although the program ran, as whole sentences. Empty if that needs no
/// explaining.
std::string why_no_points(const classroom::ProblemView& problem);

/// The groups that say more than the total does.
std::vector<engine::GroupScore> telling_groups(const std::vector<engine::GroupScore>& groups);

/// "3 of 5 passed", "1 of 5 passed, 3 not run" or "not run".
std::string tally_in_words(const engine::TitledGroup& group);

/// The scored group's name, and after it the title that it may have.
std::string name_and_title(const engine::GroupScore& group,
                           const std::vector<engine::TitledGroup>& titled);

/// "sum.c, line 7, on test sample/1"
std::string place_in_words(const Diagnosis& diagnosis);

/// "Memory never freed, in sum.c, line 7, on test sample/1"
std::string reason_in_words(const engine::Penalty& penalty);

/// "The tests gave 20, and this memory error costs 2."
std::string cost_in_words(const engine::Penalty& penalty);

/// One for each penalty in the class: "Ada, sum" with "-2, Memory never freed, in sum.c, line 7".
std::vector<Remark> penalty_remarks(const Grading& grading);

std::string_view status_name(engine::Finding::Status status);

/// "the total was 50, and is now 100"
std::string describe_totals(const classroom::MarkChange& change);

/// "A source was not judged. A mark may depend on this."
std::string doubt_heading(const classroom::DoubtGroup& group);
/// Who and what it is about: "Ada (7), ada/notes.txt".
std::string doubt_subject(const classroom::ListedDoubt& entry);
/// What settles the entries, each sentence once. Their lines for overrides.yaml follow it.
std::string doubt_remedy(std::span<const classroom::ListedDoubt> entries);

/// ISO 8601, with a Z only if the zone is known.
std::string hand_in_stamp(const course::Timestamp& time);

/// The verdict of the group's first failure, or else of its first test. Empty if that was not run.
std::optional<Verdict> group_verdict(const SubmissionResult& result,
                                     const authoring::TestColumn& group);

/// What there is to show of a failed unit test, each text under its title. Empty for another test.
std::vector<File> unit_test_blocks(const engine::Evidence& evidence);
/// Whether the test's message would only repeat the start of its assertion.
bool repeats_assertion(Verdict verdict, const engine::Evidence& evidence);

}  // namespace judge::report
