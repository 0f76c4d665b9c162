#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge::inline base {

/// In double quotes, on one line. Locks hold the hashes of files that are written with these, so
/// the bytes must not change, as those of a library's emitter might.
std::string yaml_quoted(std::string_view text);
std::string yaml_list(const std::vector<std::string>& texts);

}  // namespace judge::inline base
