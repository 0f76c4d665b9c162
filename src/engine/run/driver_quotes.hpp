#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace judge::engine {

/// Removes from a program's error output whatever a traceback or a failed assertion quotes from the
/// `hidden` sources. Their file names and line numbers stay.
std::string without_driver_quotes(std::string_view errors, const std::vector<File>& sources,
                                  const std::vector<std::string>& hidden);

}  // namespace judge::engine
