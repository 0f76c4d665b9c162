#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge::inline base {

/// "nunez, j." for "Núñez, J.".
std::string without_case_and_accents(std::string_view bytes);

/// The runs of letters and digits, in lower case and without accents: "Núñez, J." is nunez, j.
std::vector<std::string> plain_words(std::string_view text);

/// The plain words, run together: "E-Mail" and "email" are the same.
std::string plain_key(std::string_view text);

}  // namespace judge::inline base
