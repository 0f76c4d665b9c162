#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/text/text.hpp"

namespace judge::report {

std::string render_export(const ExportSummary& summary) {
  const std::string path = display_path(summary.path);
  std::string text = fmt::format("Wrote {}, ", path);
  if (summary.format == ExportFormat::html) {
    text += fmt::format("the statement of {}.\n", summary.problem);
  } else if (summary.format == ExportFormat::student) {
    text += fmt::format("a practice kit for {}. Students use it with: judge run {} SOLUTION\n",
                        summary.problem, shell_quote(summary.path.filename().native()));
  } else {
    text += fmt::format("a {} package of {}. It holds the secret tests: keep it private.\n",
                        summary.format_name(), summary.problem);
  }
  for (const std::string& warning : summary.warnings) text += warning + "\n";
  return printable(text);
}

std::string render_autograder(const AutograderSummary& autograder) {
  std::string text = fmt::format(
      "Wrote {}, with {}. It holds the secret tests: keep it private.\n"
      "On Gradescope, set the autograder's points to {}, upload it, and try it on a solution.\n",
      display_path(autograder.file), count_of(autograder.problems.size(), "problem"),
      format_points(autograder.max_total));
  for (const std::string& warning : autograder.warnings) text += warning + "\n";
  return printable(text);
}

}  // namespace judge::report
