#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine/result.hpp"

namespace judge::report {

/// What the destination of some text can show.
struct Style {
  bool colour = false;
  std::size_t width = 100;
};

/// Whether the descriptor is a terminal that understands escape sequences.
bool is_terminal(int fd);

/// Colour on a terminal, unless NO_COLOR is set, and the terminal's width.
Style style_for(int fd);

enum class Ink { plain, bold, dim, good, doubtful, bad, alarm };

std::string paint(std::string_view text, Ink ink, const Style& style);
Ink ink_of(Verdict verdict);

/// Printable text, cut with "…" to at most `width` columns.
std::string fit(std::string_view text, std::size_t width);

/// The words of printable text, in lines of at most `width` columns. A longer word stays whole.
std::string wrapped(std::string_view text, std::size_t width);

/// Two decimals, without trailing zeros. It uses more where rounding would show a lower score as
/// `most`, or a positive score as 0.
std::string format_score(double score, double most);
/// The points on offer, as format_score shows full marks.
std::string format_points(double points);

}  // namespace judge::report
