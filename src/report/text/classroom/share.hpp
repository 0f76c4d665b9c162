#pragma once

#include <string>

#include "classroom/shares/share.hpp"

namespace judge {

/// What `grade --shard` prints. `out` is the folder of results.
std::string render_share(const Share& share, const Class& students, const fs::path& out);
std::string share_json(const Share& share, const Class& students);

}  // namespace judge
