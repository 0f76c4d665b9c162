#pragma once

#include <optional>
#include <string>

#include "engine/store/folder.hpp"
#include "report/style.hpp"

namespace judge::report {

/// What `judge cache` prints. `freed` is empty unless it pruned.
std::string render_cache(const engine::CacheState& state, std::optional<Bytes> freed,
                         const Style& style);
std::string cache_json(const engine::CacheState& state, std::optional<Bytes> freed);

}  // namespace judge::report
