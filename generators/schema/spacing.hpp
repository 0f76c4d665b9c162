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

/// With a space for each tab and other white space, except line feeds.
std::string with_plain_spaces(std::string text);

}  // namespace judge::gen
