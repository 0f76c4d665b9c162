#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge::inline base {

/// One UTF-8 sequence. A size of 0 means that the bytes are not valid UTF-8.
struct CodePoint {
  char32_t value = 0;
  std::size_t size = 0;
};

CodePoint first_code_point(std::string_view text);
bool is_utf8(std::string_view text);

/// Converts from an encoding that iconv knows. Empty if the bytes are not valid in it.
std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding);
std::optional<std::string> from_utf8(std::string_view text, const std::string& encoding);

/// The likeliest legacy encoding, or nothing.
std::string detect_encoding(std::string_view bytes);

struct Decoded {
  std::string text;
  /// What was undone, to follow "was saved with": "a byte order mark", "Windows line endings".
  std::vector<std::string> repairs;
};

/// Undoes what editors add to test data: a byte order mark, UTF-16, and CRLF or CR line ends.
/// Binary data is left alone, and no legacy encoding is guessed.
Decoded decode_data(std::string bytes, const std::string& encoding = {});

/// As decode_data, for text that people type: also converts GBK, CP949, Latin-1 and the like.
Decoded decode_text(std::string bytes);

/// Steps back from a byte to the first one of its UTF-8 character.
std::size_t character_start(std::string_view text, std::size_t at);

}  // namespace judge::inline base
