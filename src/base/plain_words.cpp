#include "base/plain_words.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <utility>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"

namespace judge::inline base {
namespace {

/// Letters that Unicode does not split into a base letter and an accent, each with its spelling in
/// ASCII.
constexpr std::pair<std::string_view, std::string_view> whole_letters[] = {
    {"ø", "o"}, {"ł", "l"}, {"đ", "d"}, {"ð", "d"}, {"ı", "i"}, {"æ", "ae"}, {"œ", "oe"}};

bool is_letter_or_digit(char32_t value) {
  const char kind = *utf8proc_category_string(static_cast<utf8proc_int32_t>(value));
  return kind == 'L' || kind == 'N';
}

}  // namespace

std::string without_case_and_accents(std::string_view bytes) {
  const std::string text = is_utf8(bytes) ? std::string(bytes) : printable(bytes);
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
      // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the options are flags.
      static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                     UTF8PROC_STRIPMARK | UTF8PROC_IGNORE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, std::free);
  if (size < 0) return to_lower(text);
  std::string plain(reinterpret_cast<const char*>(mapped), static_cast<size_t>(size));
  for (const auto& [from, to] : whole_letters) plain = replace_all(plain, from, to);
  return plain;
}

std::vector<std::string> plain_words(std::string_view text) {
  const std::string plain = without_case_and_accents(text);
  std::string spaced;
  for (std::string_view rest = plain; !rest.empty();) {
    const CodePoint next = first_code_point(rest);
    spaced += is_letter_or_digit(next.value) ? rest.substr(0, next.size) : " ";
    rest.remove_prefix(std::max<size_t>(next.size, 1));
  }
  return split_words(spaced);
}

std::string plain_key(std::string_view text) { return join(plain_words(text), ""); }

}  // namespace judge::inline base
