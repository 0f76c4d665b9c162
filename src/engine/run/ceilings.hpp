#pragma once

#include <string>

#include "engine/run/verdict.hpp"

/// Hard resource limits (ulimit -H) bind every program that judge starts, and only root can lift
/// them. Clusters often set them.
namespace judge::engine {

/// Lifts what this process may lift. Call it before anything else here.
void lift_ceilings();

/// The ceilings as text, for the keys of stored results.
std::string describe_ceilings();

/// Throws if a ceiling that is lower than the problem's limits may have caused the failure.
void refuse_if_ceiling_hit(const Ending& ending, const Limits& limits);

/// Call this before rejecting a run. It throws if a lack of room on the host's disk may have caused
/// the failure.
void refuse_if_disk_was_short(const sandbox::Measurement& measured);

}  // namespace judge::engine
