#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/text/text.hpp"

namespace judge::report {
namespace {

std::string outcome_of(const authoring::Generation& result, bool is_check, const Style& style) {
  if (!result.differences.empty()) {
    return paint(count_of(result.differences.size(), "difference") + " from tests.lock", Ink::bad,
                 style);
  }
  if (is_check) return paint("as in tests.lock", Ink::good, style);
  std::vector<std::string> changes;
  if (result.files_written > 0)
    changes.push_back(count_of(result.files_written, "file") + " written");
  if (result.files_removed > 0)
    changes.push_back(count_of(result.files_removed, "file") + " removed");
  return paint(changes.empty() ? "up to date" : join(changes, ", "), Ink::good, style);
}

}  // namespace

std::string render_generation(const authoring::Generation& result, bool is_check,
                              const Style& style) {
  constexpr size_t most_shown = 10;
  std::string text = paint(printable_line(result.problem), Ink::bold, style) + ": ";
  if (!result.has_recipe) return text + "no recipe\n";
  text +=
      fmt::format("{}, {}\n", count_of(result.tests, "test"), outcome_of(result, is_check, style));
  for (size_t i = 0; i < std::min(most_shown, result.differences.size()); ++i) {
    const auto& [file, reason] = result.differences[i];
    text += fmt::format("  {} {}\n", printable_line(file), reason);
  }
  if (result.differences.size() > most_shown) {
    text += fmt::format("  and {} more\n", result.differences.size() - most_shown);
  }
  if (!result.differences.empty()) text += "  'judge gen' rewrites the data and the lock.\n";
  for (const std::string& note : result.notes) text += "  note: " + printable_line(note) + "\n";
  return text;
}

}  // namespace judge::report
