#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// A test may have characters that no schema can hold.
namespace judge::gen {

/// The offset of the first byte that no string of a schema can hold, or npos.
std::size_t find_unprintable(std::string_view text);
/// With a letter for each such character, and a space for each tab, so that its layout can be read.
std::string as_plain_text(std::string text);

}  // namespace judge::gen
