#include "generators/draft/plain_text.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "generators/schema/spacing.hpp"

namespace judge::gen {
namespace {

bool is_unprintable(char c) { return (c < ' ' || c > '~') && !is_space(c); }

}  // namespace

size_t find_unprintable(std::string_view text) {
  const auto found = std::ranges::find_if(text, is_unprintable);
  return found == text.end() ? std::string::npos : static_cast<size_t>(found - text.begin());
}

std::string as_plain_text(std::string text) {
  if (find_unprintable(text) == std::string::npos) return with_plain_spaces(std::move(text));
  std::string plain;
  // The letter before it is the likeliest to belong to its field.
  char letter = 'a';
  for (std::string_view rest = text; !rest.empty();) {
    if (is_ascii_letter(rest.front())) letter = rest.front();
    plain += is_unprintable(rest.front()) ? letter : rest.front();
    rest.remove_prefix(std::max<size_t>(first_code_point(rest).size, 1));
  }
  return with_plain_spaces(std::move(plain));
}

}  // namespace judge::gen
