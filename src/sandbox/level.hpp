#pragma once

#include <cstdint>
#include <string_view>

namespace judge::sandbox {

/// How programs are confined, strongest first. Every level enforces the quota.
enum class Level : std::uint32_t { namespaces, landlock, none };

constexpr std::string_view to_string(Level level) {
  constexpr std::string_view names[] = {"namespaces", "landlock", "none"};
  return names[static_cast<int>(level)];
}

}  // namespace judge::sandbox
