#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

/// Deals with the mistakes that typing and pasting leave in a YAML file. yaml-cpp would either
/// accept them or blame something else.
namespace judge::inline base {

/// Replaces no-break and other typographic spaces in a text with plain ones. Those inside quotes
/// and block text must be kept, but only parsing the plain text tells where these are. So the
/// parser reports each scalar to keep_in_scalar, and then parses with_kept_spaces if there is such
/// a text.
class PlainSpaces {
 public:
  explicit PlainSpaces(std::string_view typed);

  const std::string& text() const { return text_; }
  /// Takes note of a scalar that holds a space, and that starts at this offset of the plain text.
  void keep_in_scalar(std::size_t offset);
  /// The text with the original spaces put back in quotes and block text. Empty if there were none.
  std::optional<std::string> with_kept_spaces() const;

 private:
  std::string text_;
  /// The original spaces, by their offsets in the plain text.
  std::map<std::size_t, std::string_view> replaced_;
  std::map<std::size_t, std::string_view> kept_;
};

/// Whether the comma at this offset stands between digits, and cannot be a separator of groups of
/// three or four digits.
bool is_decimal_comma(std::string_view text, std::size_t offset);

void refuse_markdown_fence(const std::string& text, const std::string& file);

/// Throws if a quote opens at this offset, and is never closed or runs over the keys below it.
void require_closed_quote(std::string_view text, std::size_t offset, const std::string& file);

}  // namespace judge::inline base
