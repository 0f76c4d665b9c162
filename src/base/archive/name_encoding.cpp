#include "base/archive/name_encoding.hpp"

#include <algorithm>
#include <set>

#include "base/encoding.hpp"
#include "base/strings.hpp"

namespace judge::inline base {
namespace {

bool is_high_byte(char byte) { return (byte & 0x80) != 0; }

/// Accented letters stand alone among ASCII ones, and Chinese or Korean bytes come in runs.
bool looks_multibyte(std::string_view text) {
  size_t high = 0;
  size_t in_runs = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (!is_high_byte(text[at])) continue;
    ++high;
    if ((at > 0 && is_high_byte(text[at - 1])) ||
        (at + 1 < text.size() && is_high_byte(text[at + 1]))) {
      ++in_runs;
    }
  }
  return in_runs * 2 > high;
}

/// The common Hangul syllables start with B0 to C8, as only half of the common Chinese ones do.
bool looks_korean(std::string_view text) {
  for (size_t at = 0; at + 1 < text.size(); ++at) {
    if (!is_high_byte(text[at])) continue;
    const auto lead = static_cast<unsigned char>(text[at]);
    if (lead < 0xB0 || lead > 0xC8 || static_cast<unsigned char>(text[++at]) < 0xA1) return false;
  }
  return true;
}

std::string guess_name_encoding(const std::string& text) {
  if (looks_multibyte(text)) {
    if (looks_korean(text)) return "CP949";
    // The detector's guesses at single-byte encodings are poor on a few names.
    const std::string detected = decode_text(text).text;
    for (const char* encoding : {"GB18030", "CP949", "CP932", "BIG5"}) {
      if (to_utf8(text, encoding) == detected) return encoding;
    }
    if (to_utf8(text, "GB18030")) return "GB18030";
  }
  // DOS keeps its accented letters below A6, and Windows above BF.
  const auto is_dos_letter = [](unsigned char byte) { return byte >= 0x80 && byte < 0xA6; };
  return std::ranges::any_of(text, is_dos_letter) ? "CP850" : "WINDOWS-1252";
}

}  // namespace

NameEncoding find_name_encoding(const std::vector<std::string>& names,
                                const std::vector<std::string>& expected) {
  std::set<std::string> parts;
  for (const std::string& name : names) {
    for (std::string& part : split(name, '/')) {
      if (!is_utf8(part)) parts.insert(std::move(part));
    }
  }
  if (parts.empty()) return {};
  const std::string text = join({parts.begin(), parts.end()}, "\n") + "\n";
  NameEncoding best{guess_name_encoding(text), true, looks_multibyte(text)};
  std::ptrdiff_t most_found = 0;
  for (const char* encoding :
       {"GB18030", "CP949", "CP932", "BIG5", "CP850", "WINDOWS-1252", "CP852", "CP866"}) {
    const std::string decoded = to_utf8(text, encoding).value_or("");
    const auto found = std::ranges::count_if(expected, [&](const std::string& wanted) {
      return std::ranges::any_of(wanted, is_high_byte) && decoded.find(wanted) != std::string::npos;
    });
    if (found <= most_found) continue;
    most_found = found;
    best.name = encoding;
    best.is_guess = false;
  }
  return best;
}

std::string decode_name(const std::string& name, const std::string& encoding) {
  if (encoding.empty() || is_utf8(name)) return name;
  // A folder may have been named on one machine, and its files on another.
  std::vector<std::string> parts = split(name, '/');
  for (std::string& part : parts) {
    if (!is_utf8(part)) part = to_utf8(part, encoding).value_or(part);
  }
  return join(parts, "/");
}

}  // namespace judge::inline base
