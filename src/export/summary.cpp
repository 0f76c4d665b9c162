#include "export/summary.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/json_builder.hpp"

namespace judge::exporting {

std::string render_summary(const Summary& summary) {
  const std::string path = display_path(summary.path);
  std::string text = fmt::format("Wrote {}, ", path);
  if (summary.format == "html") {
    text += fmt::format("the statement of {}.\n", summary.problem);
  } else if (summary.format == "student") {
    text += fmt::format("a practice kit for {}. Students use it with: judge run {} SOLUTION\n",
                        summary.problem, shell_quote(summary.path.filename().native()));
  } else {
    text += fmt::format("a {} package of {}. It holds the secret tests: keep it private.\n",
                        summary.format, summary.problem);
  }
  for (const std::string& warning : summary.warnings) text += warning + "\n";
  return printable(text);
}

std::string summary_json(const Summary& summary) {
  Json json = json_document();
  json["format"] = summary.format;
  json["file"] = summary.path.native();
  json["problem"] = summary.problem;
  json["warnings"] = summary.warnings;
  return json_text(std::move(json));
}

}  // namespace judge::exporting
