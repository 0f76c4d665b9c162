#pragma once

#include <string>
#include <string_view>

namespace judge::app {

/// 26 letters and digits, none of which looks like another. That is more than 128 random bits.
std::string new_secret();

/// In hex. A secret is too long to be guessed, so the hash need not be slow.
std::string hash_of_secret(std::string_view secret);

/// Takes the same time wherever the two differ, so that timing reveals nothing.
bool are_same_secret(std::string_view left, std::string_view right);

}  // namespace judge::app
