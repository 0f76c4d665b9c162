#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// What typing and pasting do to a YAML file, which yaml-cpp accepts or blames on something else.
namespace judge::inline base {

/// Turns no-break and other typographic spaces into plain ones, but for those in quoted values and
/// in the content of block scalars.
std::string with_plain_spaces(std::string_view text);

/// Whether the comma at this offset stands between digits, and cannot be one that groups them in
/// threes or fours.
bool is_decimal_comma(std::string_view text, std::size_t offset);

void refuse_markdown_fence(const std::string& text, const std::string& file);

/// Throws if a quote opens at this offset, and is never closed or runs over the keys below it.
void require_closed_quote(std::string_view text, std::size_t offset, const std::string& file);

}  // namespace judge::inline base
