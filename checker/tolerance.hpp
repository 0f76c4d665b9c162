#pragma once

#include <optional>
#include <string_view>

#include "checker/compare.hpp"

namespace judge::checker {

/// The value of a token that the ICPC format calls a float: "5", "-5.", "+.5e3", but no "inf",
/// "nan" or "0x5". One that is too large for a double is infinite, one that is too small is 0.
std::optional<double> parse_float_token(std::string_view token);

/// Whether both tokens are floats, and as close as one of the tolerances asks.
bool within_tolerance(std::string_view expected, std::string_view found,
                      const Comparison& comparison);

}  // namespace judge::checker
