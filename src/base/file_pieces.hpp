#pragma once

#include <functional>
#include <string_view>

#include "base/files.hpp"

namespace judge::inline base {

using PieceSink = std::function<void(std::string_view)>;

/// As write_file, for content that is too large to hold. `produce` may be called more than once.
void write_file_in_pieces(const fs::path& path,
                          const std::function<void(const PieceSink&)>& produce);

void read_file_in_pieces(const fs::path& path, const PieceSink& sink);

}  // namespace judge::inline base
