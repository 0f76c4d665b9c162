#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Turns bytes into text. iconv does the converting, and encodings go by iconv's names. Unicode is
/// recognised from the bytes themselves. Any other encoding is stated by `encoding` in judge.yaml,
/// or else uchardet guesses it.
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
  /// Whether the encoding was only guessed from the look of the bytes.
  bool is_guess = false;
};

/// Given the bytes as decoded in one candidate encoding, counts how many known names they contain.
using NameCounter = std::function<std::ptrdiff_t(const std::string& text)>;

/// Finds the encoding of text: a form of Unicode if the bytes show one, else the `stated` encoding,
/// else a guess. Guesses are poor on a list of names, so an encoding in which `count_names` finds
/// more known names wins over the guess.
Encoding find_encoding(std::string_view bytes, const std::string& stated,
                       const NameCounter& count_names = {});

/// Something in the way that a text was saved, which decoding undid.
struct TextRepair {
  enum class Kind { byte_order_mark, encoding, stray_bytes, windows_line_ends, mac_line_ends };

  Kind kind = Kind::encoding;
  /// The name of the encoding, for that kind.
  std::string encoding;

  bool operator==(const TextRepair&) const = default;
  static void fields(auto& self, auto& each) { each(self.kind, self.encoding); }
};

/// Completes the phrase "was saved with": "a byte order mark and Windows line endings".
std::string describe_repairs(const std::vector<TextRepair>& repairs);

struct Decoded {
  std::string text;
  std::vector<TextRepair> repairs;
  /// Whether the text depends on a guess at its encoding.
  bool is_guess = false;
};

/// Undoes what editors add to test data: a byte order mark, UTF-16, and CRLF or CR line ends.
/// Bytes that are not Unicode are converted if they are valid in `encoding`, which is never
/// guessed. Binary data is left alone.
Decoded decode_data(std::string bytes, const std::string& encoding = {});

/// Does what decode_data does, for text that people type. An `encoding` that is not given is
/// guessed, and a byte that is no part of a character becomes U+FFFD, so that a comment cannot stop
/// a compiler.
Decoded decode_text(std::string bytes, const std::string& encoding = {});

}  // namespace judge::inline base
