#pragma once

#include <string>

#include "classroom/shares/share.hpp"

namespace judge::report {

/// What `grade --shard` prints. `out` is the folder of results.
std::string render_share(const classroom::Share& share, const classroom::Class& students,
                         const fs::path& out);
std::string share_json(const classroom::Share& share, const classroom::Class& students);

}  // namespace judge::report
