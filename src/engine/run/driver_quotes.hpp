#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace judge::engine {

/// A program's error output, without what a traceback or a failed assertion quotes of the `hidden`
/// ones among its sources. The names of their files and the numbers of their lines stay.
std::string without_driver_quotes(std::string_view errors, const std::vector<File>& sources,
                                  const std::vector<std::string>& hidden);

}  // namespace judge::engine
