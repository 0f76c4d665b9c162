#pragma once

#include <string>
#include <vector>

#include "generators/draft/write/desk.hpp"

namespace judge::gen::drafting {

/// The characters in quotes, as a schema lists them.
std::string quoted_characters(Characters characters);
/// The field's characters, with the rest of a-z, A-Z or 0-9 where the tests seem to draw on those.
std::string alphabet_of(Desk& desk, const std::string& name, const Tally& tally);
/// The pairs of brackets of which one is among the characters, in quotes.
std::string brackets_among(Characters characters);
/// A regular expression in quotes.
std::string pattern_of(const std::vector<Run>& runs);
std::string pattern_of_numerals(const TokenFacts& tokens);

}  // namespace judge::gen::drafting
