#include "base/encoding.hpp"

#include <iconv.h>
#include <uchardet.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include "base/strings.hpp"

namespace judge::inline base {
namespace {

using namespace std::string_view_literals;

/// Text in UTF-16 without a mark shows itself by a zero in every other byte.
std::string unmarked_utf16(std::string_view bytes) {
  if (bytes.size() < 4 || bytes.size() % 2 != 0) return {};
  const std::string_view start = bytes.substr(0, 64);
  const auto ascii_at = [&](size_t offset) {
    for (size_t i = 0; i < start.size(); i += 2) {
      const char c = start[i + offset];
      if (start[i + 1 - offset] != '\0' || !(is_space(c) || (c > ' ' && c < 127))) return false;
    }
    return true;
  };
  if (ascii_at(0)) return "UTF-16LE";
  return ascii_at(1) ? "UTF-16BE" : "";
}

void undo_unicode_forms(Decoded& decoded) {
  std::string& text = decoded.text;
  if (text.starts_with("\xEF\xBB\xBF")) {
    text.erase(0, 3);
    decoded.repairs.emplace_back("a byte order mark");
    return;
  }
  std::string encoding = unmarked_utf16(text);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) encoding = "UTF-16";
  if (text.starts_with("\xFF\xFE\0\0"sv) || text.starts_with("\0\0\xFE\xFF"sv)) encoding = "UTF-32";
  if (encoding.empty()) return;
  if (std::optional<std::string> converted = to_utf8(text, encoding)) {
    text = std::move(*converted);
    decoded.repairs.push_back("the encoding " + encoding.substr(0, 6));
  }
}

bool has_nul(std::string_view text) { return text.find('\0') != std::string_view::npos; }

void undo_line_endings(Decoded& decoded) {
  std::string& text = decoded.text;
  if (text.find('\r') == std::string::npos || has_nul(text)) return;
  const bool windows = text.find("\r\n") != std::string::npos;
  size_t kept = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
  decoded.repairs.emplace_back(windows ? "Windows line endings" : "old Mac line endings");
}

std::optional<std::string> convert_encoding(std::string_view bytes, const std::string& from,
                                            const std::string& to) {
  iconv_t converter = ::iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(bytes.size() * 4 + 4, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  const bool failed = ::iconv(converter, &in, &in_left, &out, &out_left) == static_cast<size_t>(-1);
  ::iconv(converter, nullptr, nullptr, &out, &out_left);
  ::iconv_close(converter);
  if (failed) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

/// In GBK, Big5 and Shift JIS the second byte of a character may be 0x5C. Misread as a backslash at
/// the end of a comment, it would swallow the next line of a program.
bool has_backslash_after_high_byte(std::string_view text) {
  for (size_t at = 1; (at = text.find("\\\n", at)) != std::string_view::npos; ++at) {
    if ((text[at - 1] & 0x80) != 0) return true;
  }
  return false;
}

void undo_legacy_encoding(Decoded& decoded) {
  if (is_utf8(decoded.text) || has_nul(decoded.text)) return;
  // A few words are too little for the detector. The last encoding takes any bytes.
  const std::string candidates[] = {detect_encoding(decoded.text), "GB18030", "WINDOWS-1252",
                                    "ISO-8859-1"};
  for (const std::string& encoding : candidates) {
    if (encoding.empty()) continue;
    // iconv's strict Shift JIS turns every backslash into a yen sign.
    const std::string iconv_name = encoding == "SHIFT_JIS" ? "CP932" : encoding;
    if (std::optional<std::string> converted = to_utf8(decoded.text, iconv_name)) {
      if (&encoding == candidates && has_backslash_after_high_byte(*converted)) continue;
      decoded.text = std::move(*converted);
      decoded.repairs.push_back("the encoding " + encoding);
      return;
    }
  }
}

}  // namespace

CodePoint first_code_point(std::string_view text) {
  if (text.empty()) return {};
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return {};
  char32_t value = lead & (0x7FU >> size);
  for (size_t i = 1; i < size; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    if ((next & 0xC0) != 0x80) return {};
    value = value << 6 | (next & 0x3FU);
  }
  constexpr char32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  if (value < least[size] || value > 0x10FFFF || (value >= 0xD800 && value < 0xE000)) return {};
  return {value, size};
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const size_t size = first_code_point(text).size;
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding) {
  return convert_encoding(bytes, encoding, "UTF-8");
}

std::optional<std::string> from_utf8(std::string_view text, const std::string& encoding) {
  return convert_encoding(text, "UTF-8", encoding);
}

std::string detect_encoding(std::string_view bytes) {
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                       uchardet_delete);
  uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

Decoded decode_data(std::string bytes, const std::string& /*encoding*/) {
  Decoded decoded{.text = std::move(bytes)};
  undo_unicode_forms(decoded);
  undo_line_endings(decoded);
  return decoded;
}

Decoded decode_text(std::string bytes) {
  Decoded decoded = decode_data(std::move(bytes));
  undo_legacy_encoding(decoded);
  return decoded;
}

size_t character_start(std::string_view text, size_t at) {
  for (int step = 0; step < 3 && at > 0 && at < text.size() && (text[at] & 0xC0) == 0x80; ++step) {
    --at;
  }
  return at;
}

}  // namespace judge::inline base
