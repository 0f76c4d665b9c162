#pragma once

#include <string>
#include <vector>

#include "base/encoding.hpp"

namespace judge::inline base {

/// Finds one encoding for all those `names` that are not UTF-8. A `stated` encoding is taken as it
/// is. Otherwise the winner is the encoding in which the names contain most of the `expected`
/// texts.
Encoding find_name_encoding(const std::vector<std::string>& names,
                            const std::vector<std::string>& expected,
                            const std::string& stated = {});

/// A name that is UTF-8, or is not valid in the encoding, stays as it is.
std::string decode_name(const std::string& name, const std::string& encoding);

}  // namespace judge::inline base
