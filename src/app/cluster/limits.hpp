#pragma once

#include <optional>

#include "app/cluster/share.hpp"

/// Time limits that come from timing would differ from one machine to the next. The first shard to
/// find one leaves it in the folder of shares, and the others take it from there.
namespace judge::app {

/// `package` is the problem's digest. Empty if no shard has found its limit yet.
std::optional<TimedLimit> agreed_limit(const fs::path& folder, const Problem& problem,
                                       const Digest& package);

/// Gives the problem the agreed limit, and first finds it if need be. Empty for a problem whose
/// limit does not come from timing.
std::optional<TimedLimit> agree_on_limit(Engine& engine, const fs::path& folder, Problem& problem,
                                         const Digest& package);

void apply_limit(const TimedLimit& timed, Problem& problem);

}  // namespace judge::app
