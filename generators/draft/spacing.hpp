#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "generators/schema/schema.hpp"

/// Tests that people type often differ from a valid input only in their spacing.
namespace judge::gen {

/// A valid input that differs from the text only in spaces, tabs and the line feeds at its end.
/// It changes as little as will do, so a valid text comes back as it is.
std::optional<std::string> respaced(const Schema& schema, std::string_view text);

/// The first such difference between a text and its respaced form, as an error at its line.
Error spacing_fault(std::string_view text, std::string_view mended, const std::string& file);

/// The offset of the first byte that no string of a schema can hold, or npos.
std::size_t find_unprintable(std::string_view text);
/// With a letter for each such character, and a space for each tab, so that its layout can be read.
std::string as_plain_text(std::string text);

}  // namespace judge::gen
