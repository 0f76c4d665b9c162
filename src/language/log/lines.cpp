#include "language/log/lines.hpp"
#include <algorithm>
#include <charconv>
#include <utility>
#include "base/strings.hpp"

namespace judge::language {
namespace {

/// Reads "a.c:7:12", "a.c:7" or "cc1".
SourcePlace read_place(std::string_view text) {
  size_t line = 0;
  size_t column = 0;
  for (int numbers = 0; numbers < 2; ++numbers) {
    const size_t colon = text.rfind(':');
    if (colon == std::string_view::npos || !std::ranges::all_of(text.substr(colon + 1), is_digit)) {
      break;
    }
    column = std::exchange(line, leading_number(text.substr(colon + 1)));
    text = text.substr(0, colon);
  }
  return {fs::path(text).lexically_normal(), line, column};
}

}  // namespace

size_t leading_number(std::string_view text) {
  size_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::optional<Heading> read_heading(const std::string& line) {
  static const std::pair<std::string_view, std::optional<MessageKind>> labels[] = {
      {": error: ", MessageKind::error},
      {": fatal error: ", MessageKind::error},
      {": warning: ", MessageKind::warning},
      {": SyntaxWarning: ", MessageKind::warning},
      {": note: ", std::nullopt}};
  const auto* first =
      std::ranges::min_element(labels, {}, [&](const auto& each) { return line.find(each.first); });
  const size_t at = line.find(first->first);
  if (at == std::string::npos || is_space(line.front())) return {};
  return Heading{read_place(std::string_view(line).substr(0, at)), first->second, line.substr(at)};
}

std::optional<SourcePlace> read_trail(std::string_view line) {
  const std::string_view text = trim(line);
  const std::string_view unpunctuated = text.substr(0, text.find_last_not_of(",:") + 1);
  for (const std::string_view start : {"In file included from ", "                 from "}) {
    if (line.starts_with(start)) return read_place(unpunctuated.substr(text.find("from ") + 5));
  }
  if (line.starts_with("    inlined from ") && contains(text, " at ")) {
    return read_place(unpunctuated.substr(unpunctuated.rfind(" at ") + 4));
  }
  if (line.empty() || is_space(line.front())) return {};
  for (const std::string_view step : {":   required ", ":   recursively ", ":   in "}) {
    if (contains(line, step)) return read_place(line.substr(0, line.find(step)));
  }
  const bool names_scope = line.starts_with("In ") || contains(line, ": In ") ||
                           contains(line, ": At ") || contains(line, ": in function ");
  if (names_scope && (line.ends_with(':') || line.ends_with(','))) return SourcePlace{};
  return {};
}

bool is_closing_remark(const std::string& line) {
  for (const char* start : {"compilation terminated.", "collect2: error: ld returned",
                            "Note: ", "clang: error: linker command failed"}) {
    if (line.starts_with(start)) return true;
  }
  const std::vector<std::string> words = split_words(line);
  return words.size() >= 2 && is_digit(line.front()) && std::ranges::all_of(words[0], is_digit) &&
         (words[1].starts_with("error") || words[1].starts_with("warning"));
}

std::string linker_complaint(const std::string& line) {
  if (line.empty() || is_space(line.front())) return {};
  for (const char* start : {"undefined reference", "multiple definition", "relocation truncated"}) {
    const size_t at = line.find(start);
    if (at != std::string::npos) return line.substr(at, line.find(';', at) - at);
  }
  return {};
}

std::string with_plain_quotes(std::string_view text) {
  return replace_all(replace_all(text, "‘", "'"), "’", "'");
}

}  // namespace judge::language
