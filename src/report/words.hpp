#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "authoring/verify/verify.hpp"
#include "classroom/class.hpp"
#include "engine/host/doctor.hpp"

/// What the text and the JSON must say alike.
namespace judge::report {

std::string_view status_name(engine::Finding::Status status);

/// ISO 8601, with a Z only if the zone is known.
std::string hand_in_stamp(const classroom::HandInTime& time);

/// That of the group's first failure, or else of its first test. Empty if it was not run.
std::optional<Verdict> group_verdict(const SubmissionResult& result,
                                     const authoring::TestColumn& group);

}  // namespace judge::report
