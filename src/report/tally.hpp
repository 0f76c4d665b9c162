#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/result.hpp"

namespace judge::report {

/// One for each test. Empty for a test that was not run.
using Verdicts = std::vector<std::optional<Verdict>>;

Verdicts verdicts_of(const std::vector<TestResult>& tests);

/// '.' for AC, '-' for a test that was not run, and otherwise the verdict's first letter.
char letter_of(std::optional<Verdict> verdict);

/// "12 accepted, 3 wrong answer, 40 not run"
std::string tally_in_words(const Verdicts& verdicts);

/// "30 of 40", or the score alone where there is no bound.
std::string score_out_of(double score, std::optional<double> most);

/// The groups that say more than the total does.
std::vector<engine::GroupScore> telling_groups(const std::vector<engine::GroupScore>& groups);

}  // namespace judge::report
