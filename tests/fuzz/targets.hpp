// Each target gives arbitrary bytes to a parser, and throws if the parser breaks a promise.
// scripts/fuzz runs them under libFuzzer, and replay_test.cpp runs them on seeds/<target>/.

#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "base/display.hpp"
#include "base/error.hpp"

namespace judge::fuzz {

void code(std::string_view bytes);
void comparison(std::string_view bytes);
void draft(std::string_view bytes);
void elf(std::string_view bytes);
void expression(std::string_view bytes);
void git_pointers(std::string_view bytes);
void labels(std::string_view bytes);
void lms_names(std::string_view bytes);
void logs(std::string_view bytes);
void pattern(std::string_view bytes);
void reader(std::string_view bytes);
void reports(std::string_view bytes);
void requests(std::string_view bytes);
void results(std::string_view bytes);
void routes(std::string_view bytes);
void schema(std::string_view bytes);
void sheets(std::string_view bytes);
void texts(std::string_view bytes);

/// Throws no Error, which would pass for a refusal.
inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(std::string("it is not true that ") + promise);
}

inline bool is_short_line(const std::string& text) {
  return text.size() < 1000 && text == printable_line(text);
}

inline std::size_t lines_in(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
}

/// Whether `parse` ends without an Error. Any other exception is a finding.
template <typename Parse>
bool succeeds(const Parse& parse) {
  try {
    parse();
    return true;
  } catch (const Error& error) {
    require(!error.message().empty(), "a refusal gives a reason");
    return false;
  }
}

/// What comes before the first `separator`, and what comes after it.
inline std::pair<std::string, std::string> cut(std::string_view bytes, std::string_view separator) {
  const std::size_t at = bytes.find(separator);
  if (at == std::string_view::npos) return {std::string(bytes), ""};
  return {std::string(bytes.substr(0, at)), std::string(bytes.substr(at + separator.size()))};
}

}  // namespace judge::fuzz
