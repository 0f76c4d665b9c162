#include "base/encoding.hpp"

#include <iconv.h>
#include <uchardet.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>

#include "base/strings.hpp"

namespace judge::inline base {
namespace {

using namespace std::string_view_literals;
using RepairKind = TextRepair::Kind;

constexpr std::string_view utf8_mark = "\uFEFF";

/// `stand_in` replaces each byte that cannot be converted. If it is empty, such a byte makes the
/// whole conversion fail.
std::optional<std::string> convert(std::string_view bytes, std::string from, std::string to,
                                   std::string_view stand_in = {}) {
  for (std::string* name : {&from, &to}) {
    // iconv takes an empty name for the locale's encoding.
    if (name->empty()) return std::nullopt;
    // iconv's strict Shift JIS turns every backslash into a yen sign. Windows' variant does not.
    if (contains(split_words("shift_jis shift-jis sjis"), to_lower(*name))) *name = "CP932";
  }
  iconv_t converter = ::iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  const std::unique_ptr<void, decltype(&::iconv_close)> closer(converter, ::iconv_close);
  std::string text(bytes.size() * 4 + 4, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  while (::iconv(converter, &in, &in_left, &out, &out_left) == static_cast<size_t>(-1)) {
    if (stand_in.empty() || out_left < stand_in.size()) return std::nullopt;
    out = std::ranges::copy(stand_in, out).out;
    out_left -= stand_in.size();
    ++in;
    --in_left;
  }
  ::iconv(converter, nullptr, nullptr, &out, &out_left);
  text.resize(text.size() - out_left);
  return text;
}

/// The form of Unicode that a byte order mark names, or empty if there is none. UTF-16 without a
/// mark is recognised by a zero byte beside each of its first characters. Those characters must all
/// be ASCII, so that binary data is not mistaken for UTF-16.
std::string unicode_form(std::string_view bytes) {
  if (bytes.starts_with(utf8_mark)) return "UTF-8";
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (bytes.size() < 4 || bytes.size() % 2 != 0) return {};
  const size_t zero = bytes[0] == '\0' ? 0 : 1;
  for (size_t at = 0; at < std::min<size_t>(bytes.size(), 64); at += 2) {
    const char c = bytes[at + 1 - zero];
    if (bytes[at + zero] != '\0' || !(is_space(c) || (c > ' ' && c < 127))) return {};
  }
  return zero == 0 ? "UTF-16BE" : "UTF-16LE";
}

bool is_legacy_text(std::string_view bytes) { return !contains(bytes, '\0') && !is_utf8(bytes); }

/// Asks uchardet, which is the only source of guesses. Empty if its guess does not fit the bytes.
std::string detect_encoding(std::string_view bytes) {
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                       uchardet_delete);
  // uchardet gives Chinese and Korean no weight until it has seen several characters, and a source
  // may have only two. So a short text is shown to it several times.
  const int showings = bytes.size() < 8192 ? 8 : 1;
  for (int shown = 0; shown < showings; ++shown) {
    uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
  }
  uchardet_data_end(detector.get());
  const std::string name = uchardet_get_charset(detector.get());
  if (!to_utf8(bytes, name)) return {};
  return name == "UHC" ? "CP949" : name;
}

void undo_line_endings(Decoded& decoded) {
  std::string& text = decoded.text;
  if (!contains(text, '\r') || contains(text, '\0')) return;
  const bool windows = contains(text, "\r\n");
  size_t kept = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
  decoded.repairs.push_back({windows ? RepairKind::windows_line_ends : RepairKind::mac_line_ends});
}

/// In GBK, Big5 and Shift JIS the second byte of a character may be 0x5C. If a guess reads that as
/// a backslash at the end of a comment, it swallows the next line of the program.
void drop_false_backslashes(std::string& text) {
  for (size_t at = 1; (at = text.find("\\\n", at)) != std::string::npos; ++at) {
    if ((text[at - 1] & 0x80) != 0) text[at] = ' ';
  }
}

}  // namespace

CodePoint first_code_point(std::string_view text) {
  if (text.empty()) return {};
  utf8proc_int32_t value = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &value);
  if (size < 0) return {};
  return {static_cast<char32_t>(value), static_cast<size_t>(size)};
}

bool is_utf8(std::string_view text) {
  // Test data is large and nearly always ASCII, which can be passed over a word at a time.
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    if ((word & 0x8080808080808080U) != 0) break;
  }
  while (const size_t size = first_code_point(text).size) text.remove_prefix(size);
  return text.empty();
}

size_t character_start(std::string_view text, size_t at) {
  for (int step = 0; step < 3 && at > 0 && at < text.size() && (text[at] & 0xC0) == 0x80; ++step) {
    --at;
  }
  return at;
}

size_t count_characters(std::string_view text) {
  return static_cast<size_t>(
      std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

bool is_encoding_name(const std::string& name) { return to_utf8("a", name) == "a"; }

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding) {
  return convert(bytes, encoding, "UTF-8");
}

std::optional<std::string> from_utf8(std::string_view text, const std::string& encoding) {
  return convert(text, "UTF-8", encoding);
}

Encoding find_encoding(std::string_view bytes, const std::string& stated,
                       const NameCounter& count_names) {
  if (std::string form = unicode_form(bytes); !form.empty()) return {std::move(form)};
  // This is known to be text, so many zeros mean UTF-16 even if its first characters are not ASCII.
  if (std::ranges::count(bytes, '\0') * 20 > std::ssize(bytes)) {
    return {bytes.find('\0') % 2 == 1 ? "UTF-16LE" : "UTF-16BE"};
  }
  if (is_utf8(bytes)) return {"UTF-8"};
  if (!stated.empty()) return {stated};
  const std::string guess = detect_encoding(bytes);
  Encoding best{guess, true};
  if (!count_names) return best;
  // Some names are found even with every non-ASCII byte masked. They are no evidence for any
  // encoding, so a candidate must find more names than that.
  std::string masked(bytes);
  std::ranges::replace_if(
      masked, [](char c) { return (c & 0x80) != 0; }, '0');
  std::ptrdiff_t most = count_names(masked);
  for (const char* name :
       {"WINDOWS-1252", "GB18030", "CP949", "CP932", "BIG5", "CP850", "WINDOWS-1250",
        "WINDOWS-1251", "CP852", "CP866", "MACINTOSH", guess.c_str()}) {
    const std::ptrdiff_t found = count_names(to_utf8(bytes, name).value_or(""));
    if (found <= most) continue;
    most = found;
    best = {name};
  }
  return best;
}

std::string describe_repairs(const std::vector<TextRepair>& repairs) {
  const auto describe = [](const TextRepair& repair) {
    // These are in the order of the kinds.
    constexpr const char* words[] = {"a byte order mark", "the encoding ",
                                     "bytes that are not UTF-8", "Windows line endings",
                                     "old Mac line endings"};
    return words[static_cast<int>(repair.kind)] + repair.encoding;
  };
  return join(transformed(repairs, describe), " and ");
}

Decoded decode_data(std::string bytes, const std::string& encoding) {
  Decoded decoded{.text = std::move(bytes)};
  std::string& text = decoded.text;
  const std::string form = unicode_form(text);
  const bool is_stated = form.empty() && !encoding.empty() && is_legacy_text(text);
  if (form == "UTF-8") {
    decoded.repairs.push_back({RepairKind::byte_order_mark});
  } else if (std::optional<std::string> converted = to_utf8(text, is_stated ? encoding : form)) {
    text = std::move(*converted);
    decoded.repairs.push_back({RepairKind::encoding, is_stated ? encoding : form.substr(0, 6)});
  }
  if (text.starts_with(utf8_mark)) text.erase(0, utf8_mark.size());
  undo_line_endings(decoded);
  return decoded;
}

Decoded decode_text(std::string bytes, const std::string& encoding) {
  const bool is_marked = bytes.starts_with(utf8_mark);
  Decoded decoded = decode_data(std::move(bytes));
  std::string& text = decoded.text;
  if (!is_legacy_text(text)) return decoded;
  const auto [name, is_guess] = find_encoding(text, is_marked ? "UTF-8" : encoding);
  const size_t size = text.size();
  text = convert(text, name.empty() ? "UTF-8" : name, "UTF-8", "\uFFFD").value_or(text);
  if (is_guess && (name.empty() || count_characters(text) == size)) drop_false_backslashes(text);
  const bool is_damaged = name.empty() || name == "UTF-8";
  decoded.repairs.push_back(is_damaged ? TextRepair{RepairKind::stray_bytes}
                                       : TextRepair{RepairKind::encoding, name});
  decoded.is_guess = is_guess;
  return decoded;
}

}  // namespace judge::inline base
