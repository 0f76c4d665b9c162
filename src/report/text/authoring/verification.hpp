#pragma once

#include <string>
#include <vector>

#include "authoring/verify/verify.hpp"
#include "report/style.hpp"

namespace judge::report {

/// What `judge verify` prints for one problem.
std::string render_verification(const authoring::Verification& found, const Style& style);
/// The line that follows several problems.
std::string render_verification_total(const std::vector<authoring::Verification>& all,
                                      const Style& style);

std::string verification_json(const std::vector<authoring::Verification>& all);

}  // namespace judge::report
