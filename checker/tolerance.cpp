#include "checker/tolerance.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <string>

#include "base/strings.hpp"

namespace judge::checker {
namespace {

template <typename Real>
Real allowed_error(Real expected, const Comparison& comparison) {
  return std::max<Real>(comparison.absolute_tolerance.value_or(0),
                        comparison.relative_tolerance.value_or(0) * std::abs(expected));
}

/// 1.1 is exactly 0.1 from 1, but as doubles they are further apart. So before a number is
/// rejected it is read again with more precision, and forgiven the rounding that remains.
bool within_tolerance_but_for_rounding(std::string_view expected_token,
                                       std::string_view found_token, const Comparison& comparison) {
  const long double expected = std::strtold(std::string(expected_token).c_str(), nullptr);
  const long double found = std::strtold(std::string(found_token).c_str(), nullptr);
  if (!std::isfinite(expected) || !std::isfinite(found)) return false;
  const long double allowed = allowed_error(expected, comparison);
  const long double rounding =
      allowed * std::numeric_limits<double>::epsilon() +
      std::max(std::abs(expected), std::abs(found)) * std::numeric_limits<long double>::epsilon();
  return std::abs(found - expected) <= allowed + rounding;
}

}  // namespace

std::optional<double> parse_float_token(std::string_view token) {
  const bool negative = token.starts_with('-');
  if (negative || token.starts_with('+')) token.remove_prefix(1);
  if (token.empty() || !(is_digit(token.front()) || token.front() == '.')) return std::nullopt;

  double value = 0;
  const char* const end = token.data() + token.size();
  const auto [stop, error] = std::from_chars(token.data(), end, value);
  if (stop != end) return std::nullopt;
  // from_chars does not tell overflow from underflow.
  if (error != std::errc()) value = std::strtod(std::string(token).c_str(), nullptr);
  return negative ? -value : value;
}

bool within_tolerance(std::string_view expected, std::string_view found,
                      const Comparison& comparison) {
  if (!comparison.absolute_tolerance && !comparison.relative_tolerance) return false;
  const std::optional<double> expected_value = parse_float_token(expected);
  const std::optional<double> found_value = parse_float_token(found);
  if (!expected_value || !found_value) return false;
  const double error = std::abs(*found_value - *expected_value);
  return (std::isfinite(error) && error <= allowed_error(*expected_value, comparison)) ||
         within_tolerance_but_for_rounding(expected, found, comparison);
}

}  // namespace judge::checker
