#pragma once

#include <string>
#include <vector>

#include "authoring/mutate/mutate.hpp"
#include "authoring/verify/verify.hpp"
#include "report/style.hpp"
#include "report/summaries.hpp"

namespace judge::report {

/// What `judge verify` prints for one problem.
std::string render_verification(const authoring::Verification& found, const Style& style);
/// The line that follows several problems.
std::string render_verification_total(const std::vector<authoring::Verification>& all,
                                      const Style& style);

/// What `judge gen` prints for one problem.
std::string render_generation(const authoring::Generation& result, bool is_check,
                              const Style& style);

/// `fix_command` is suggested, unless it is empty, if holes are left.
std::string render_mutation(const authoring::MutationResult& result, const std::string& fix_command,
                            const Style& style);

std::string render_stress(const StressReport& report, const Style& style);

}  // namespace judge::report
