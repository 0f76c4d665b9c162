#pragma once

#include <optional>
#include <string>

#include "engine/store/folder.hpp"
#include "report/style.hpp"

namespace judge {

/// What `judge cache` prints. `freed` is empty unless it pruned.
std::string render_cache(const CacheState& state, std::optional<Bytes> freed, const Style& style);
std::string cache_json(const CacheState& state, std::optional<Bytes> freed);

}  // namespace judge
