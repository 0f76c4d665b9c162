#pragma once

#include <cstddef>
#include <functional>

namespace judge::engine {

/// Told how far a long job is. Any worker may call it.
using OnProgress = std::function<void(std::size_t done, std::size_t total)>;

}  // namespace judge::engine

namespace judge {
using engine::OnProgress;
}  // namespace judge
