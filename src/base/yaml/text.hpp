#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

/// What typing and pasting do to a YAML file, which yaml-cpp accepts or blames on something else.
namespace judge::inline base {

/// A text whose no-break and other typographic spaces have become plain ones. Those in quotes and
/// in block text must stay, and only parsing the plain text tells where they are.
class PlainSpaces {
 public:
  explicit PlainSpaces(std::string_view typed);

  const std::string& text() const { return text_; }
  /// Takes note of a scalar that holds a space, and that starts at this offset of the plain text.
  void keep_in_scalar(std::size_t offset);
  /// Empty if no scalar had a space to keep.
  std::optional<std::string> with_kept_spaces() const;

 private:
  std::string text_;
  /// By their offsets in the plain text.
  std::map<std::size_t, std::string_view> replaced_;
  std::map<std::size_t, std::string_view> kept_;
};

/// Whether the comma at this offset stands between digits, and cannot be one that groups them in
/// threes or fours.
bool is_decimal_comma(std::string_view text, std::size_t offset);

void refuse_markdown_fence(const std::string& text, const std::string& file);

/// Throws if a quote opens at this offset, and is never closed or runs over the keys below it.
void require_closed_quote(std::string_view text, std::size_t offset, const std::string& file);

}  // namespace judge::inline base
