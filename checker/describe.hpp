#pragma once

#include "checker/compare.hpp"
#include "checker/cursor.hpp"

namespace judge::checker {

/// Each cursor is at the start of a token or at the end of its text, and they do not match.
Difference describe_tokens(TokenCursor answer, TokenCursor output, const Comparison& comparison);

/// Each cursor is at the first byte in which two runs of whitespace differ.
Difference describe_spacing(TokenCursor answer, TokenCursor output);

}  // namespace judge::checker
