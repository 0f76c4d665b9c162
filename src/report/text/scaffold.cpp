#include "report/text/host.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::report {

std::string render_scaffold(const Scaffold& made, const Style& style) {
  constexpr size_t most_listed = 12;
  std::string text = fmt::format("Wrote {} in {}\n", count_of(made.files.size(), "file"),
                                 paint(printable_line(made.folder), Ink::bold, style));
  if (made.files.size() <= most_listed) {
    for (const std::string& file : made.files) text += "  " + file + "\n";
  }
  for (const std::string& note : made.notes) text += printable_line(note) + "\n";
  text += "\nNext:\n";
  size_t width = 0;
  for (const Scaffold::Step& step : made.next) {
    if (!step.purpose.empty()) width = std::max(width, step.command.size());
  }
  for (const auto& [command, purpose] : made.next) {
    if (purpose.empty()) {
      text += "  " + printable_line(command) + "\n";
    } else {
      text += fmt::format("  {:{}}  {}\n", command, width, paint("# " + purpose, Ink::dim, style));
    }
  }
  return text;
}

}  // namespace judge::report
