#include "generators/schema/spacing.hpp"

#include "base/strings.hpp"

namespace judge::gen {
namespace {

/// The text must end with a line feed.
std::string without_spaces(std::string_view text, bool also_within_lines) {
  std::string result;
  size_t spaces = 0;
  for (const char c : text) {
    if (c == ' ') {
      ++spaces;
      continue;
    }
    const bool starts_line = result.empty() || result.back() == '\n';
    if (also_within_lines) spaces = starts_line ? 0 : std::min<size_t>(spaces, 1);
    if (c != '\n') result.append(spaces, ' ');
    spaces = 0;
    result += c;
  }
  return result;
}

/// Drops the empty lines at the end, but for those that the schema wants.
bool fit_last_lines(const Schema& schema, std::string& text) {
  constexpr size_t most_kept = 3;
  if (schema.accepts(text)) return true;
  const size_t last = text.find_last_not_of(" \n");
  size_t end = last == std::string::npos ? 0 : text.find('\n', last) + 1;
  for (size_t kept = 0; kept <= most_kept && end < text.size(); ++kept) {
    if (schema.accepts(std::string_view(text).substr(0, end))) {
      text.resize(end);
      return true;
    }
    end = text.find('\n', end) + 1;
  }
  return false;
}

}  // namespace

std::string with_plain_spaces(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return is_space(c) && c != '\n'; }, ' ');
  return text;
}

std::optional<std::string> respaced(const Schema& schema, std::string_view text) {
  std::string mended = with_plain_spaces(std::string(text));
  if (!mended.empty() && mended.back() != '\n') mended += '\n';
  if (fit_last_lines(schema, mended)) return mended;
  for (const bool also_within_lines : {false, true}) {
    std::string tighter = without_spaces(mended, also_within_lines);
    if (tighter != mended && fit_last_lines(schema, tighter)) return tighter;
  }
  return {};
}

Error spacing_fault(std::string_view text, std::string_view mended, const std::string& file) {
  const auto at = static_cast<size_t>(std::ranges::mismatch(text, mended).in1 - text.begin());
  const std::string_view rest = text.substr(at, text.find('\n', at) - at);
  const char* fault = "this line has a space too many";
  if (at == text.size()) {
    fault = "the last line has no line feed";
  } else if (at == mended.size()) {
    fault = "there are empty lines at the end";
  } else if (trim(rest).empty()) {
    fault = "this line ends with a space";
  } else if (text[at] != ' ') {
    fault = "this line has a tab where a space belongs";
  }
  return {{file, static_cast<int>(std::ranges::count(text.substr(0, at), '\n')) + 1},
          fault,
          "Part values by one space, and end every line with one line feed."};
}

}  // namespace judge::gen
