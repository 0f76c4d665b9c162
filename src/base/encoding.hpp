#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Turns bytes into text. iconv converts, under the names that it gives to encodings. Unicode shows
/// itself. Any other encoding is stated by `encoding` in judge.yaml, or else uchardet guesses it.
namespace judge::inline base {

/// One UTF-8 sequence. A size of 0 means that the bytes are not valid UTF-8.
struct CodePoint {
  char32_t value = 0;
  std::size_t size = 0;
};

CodePoint first_code_point(std::string_view text);
bool is_utf8(std::string_view text);

/// Steps back from a byte to the first one of its UTF-8 character.
std::size_t character_start(std::string_view text, std::size_t at);
std::size_t count_characters(std::string_view text);

/// Whether a teacher may state this encoding: iconv knows it, and ASCII is part of it.
bool is_encoding_name(const std::string& name);

/// Empty if the bytes are not valid in the encoding, or the text cannot be written in it.
std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding);
std::optional<std::string> from_utf8(std::string_view text, const std::string& encoding);

struct Encoding {
  /// Empty if a guess was needed and the detector has none that fits the bytes.
  std::string name;
  /// Whether only the look of the bytes speaks for it.
  bool is_guess = false;
};

/// Counts the names, known from elsewhere, that one reading of some bytes holds.
using NameCounter = std::function<std::ptrdiff_t(const std::string& text)>;

/// The encoding of text: its Unicode form, else the `stated` one, else a guess. A list of names
/// says little about its encoding, so a reading that yields more known names wins over the guess.
Encoding find_encoding(std::string_view bytes, const std::string& stated,
                       const NameCounter& count_names = {});

struct Decoded {
  std::string text;
  /// What was undone, to follow "was saved with": "a byte order mark", "Windows line endings".
  std::vector<std::string> repairs;
  /// Whether the text depends on a guess at its encoding.
  bool is_guess = false;
};

/// Undoes what editors add to test data: a byte order mark, UTF-16, and CRLF or CR line ends.
/// Bytes that are not Unicode are converted if they are valid in `encoding`, which is never
/// guessed. Binary data is left alone.
Decoded decode_data(std::string bytes, const std::string& encoding = {});

/// As decode_data, for text that people type. An `encoding` that is not given is guessed, and a
/// byte that is no part of a character becomes U+FFFD, so that a comment cannot stop a compiler.
Decoded decode_text(std::string bytes, const std::string& encoding = {});

}  // namespace judge::inline base
