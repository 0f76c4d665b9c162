#include "report/style.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"

namespace judge::report {
namespace {

std::string_view environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string with_decimals(double number, int decimals) {
  std::string text = fmt::format("{:.{}f}", number, decimals);
  while (text.ends_with('0')) text.pop_back();
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace

bool is_terminal(int fd) { return ::isatty(fd) == 1 && environment_value("TERM") != "dumb"; }

Style style_for(int fd) {
  Style style{.colour = is_terminal(fd) && environment_value("NO_COLOR").empty()};
  winsize size{};
  if (::ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) style.width = size.ws_col;
  return style;
}

std::string paint(std::string_view text, Ink ink, const Style& style) {
  constexpr std::string_view codes[] = {"", "1", "2", "32", "33", "31", "1;35"};
  if (!style.colour || ink == Ink::plain || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<int>(ink)], text);
}

Ink ink_of(Verdict verdict) {
  if (verdict == Verdict::ac) return Ink::good;
  return verdict == Verdict::je ? Ink::alarm : Ink::bad;
}

std::string fit(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string(text);
  if (width == 0) return {};
  size_t end = 0;
  for (size_t used = 0; end < text.size();) {
    const size_t size = std::max<size_t>(first_code_point(text.substr(end)).size, 1);
    used += display_width(text.substr(end, size));
    if (used >= width) break;
    end += size;
  }
  return std::string(text.substr(0, end)) + "…";
}

std::string format_points(double points) { return with_decimals(points, 6); }

std::string wrapped(std::string_view text, std::size_t width) {
  std::string lines;
  size_t column = 0;
  for (const std::string& word : split_words(text)) {
    if (column > 0) {
      const bool fits = column + 1 + display_width(word) <= width;
      lines += fits ? ' ' : '\n';
      column = fits ? column + 1 : 0;
    }
    lines += word;
    column += display_width(word);
  }
  return lines;
}

std::string format_score(double score, double most) {
  if (score >= most) return format_points(score);
  // More decimals keep the truth where two would round it away: 0.999 of 1.
  constexpr int most_decimals = 12;
  for (int decimals = 2;; ++decimals) {
    std::string text = with_decimals(score, decimals);
    const double shown = parse_number(text).value_or(0);
    if ((shown < most && (shown > 0 || score == 0)) || decimals == most_decimals) return text;
  }
}

}  // namespace judge::report
