#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/text/text.hpp"

namespace judge::report {
namespace {

std::string draft_paragraph(const std::string& text, const Style& style) {
  std::string result;
  for (const std::string& line : split_lines(wrapped(printable_line(text), style.width - 4)))
    result += (result.empty() ? "  - " : "    ") + line + '\n';
  return result;
}

std::string first_faults(const std::vector<Error>& faults) {
  constexpr size_t most_shown = 5;
  std::string text;
  for (size_t index = 0; index < std::min(most_shown, faults.size()); ++index) {
    text += fmt::format("  {}: {}\n", printable_line(to_string(faults[index].where())),
                        printable_line(faults[index].message()));
  }
  if (faults.size() > most_shown)
    text += fmt::format("  and {} more\n", faults.size() - most_shown);
  return text + "  " + faults.front().remedy() + '\n';
}

std::string on_tests_of(const authoring::SchemaDraft& draft, const Style& style) {
  std::string text;
  if (draft.rejected.empty()) {
    text = paint(draft.tests == 1 ? "The draft accepts the one test"
                                  : "The draft accepts all " + count_of(draft.tests, "test"),
                 Ink::good, style) +
           (draft.untidy.empty() ? ".\n" : ", apart from spacing.\n");
  } else {
    text = paint(fmt::format("The draft rejects {} of {}:", draft.rejected.size(),
                             count_of(draft.tests, "test")),
                 Ink::bad, style) +
           '\n' + first_faults(draft.rejected);
  }
  if (draft.untidy.empty()) return text;
  return text +
         paint(count_of(draft.untidy.size(), "test has", "tests have") + " untidy spacing.",
               draft.needs_tidy_tests ? Ink::bad : Ink::doubtful, style) +
         (draft.needs_tidy_tests
              ? " With a schema, that is an error in an ICPC package.\n"
              : " judge stress can use such tests, and judge verify reports them.\n") +
         first_faults(draft.untidy);
}

std::string on_trial(const authoring::DraftTrial& trial, const char* passes, const char* fails,
                     const Style& style) {
  if (trial.tried == 0) return {};
  const std::string inputs = count_of(trial.tried, "drawn input");
  if (trial.refused == 0)
    return paint(fmt::format("{} {}{}.", passes, trial.tried > 1 ? "all " : "", inputs), Ink::good,
                 style) +
           '\n';
  std::string text =
      paint(fmt::format("{} {} of {}.", fails, trial.refused, inputs), Ink::bad, style) +
      " The draft may lack a rule. The shortest:\n";
  for (const std::string& line : split_lines(excerpt(trial.input))) text += "  │ " + line + '\n';
  return text + "  " + printable_line(trial.reason, 300) + '\n';
}

}  // namespace

std::string render_draft_findings(const authoring::SchemaDraft& draft, const Style& style) {
  std::string text = on_tests_of(draft, style);
  if (!draft.invalid.empty()) {
    text += paint(fmt::format("The package's input validators refuse {}:",
                              count_of(draft.invalid.size(), "test")),
                  Ink::doubtful, style) +
            '\n' + first_faults(draft.invalid);
  }
  if (!draft.draw_failure.empty()) {
    text += paint("Drawing inputs failed:", Ink::bad, style) + " " +
            printable_line(draft.draw_failure) + '\n';
  }
  if (draft.validators) {
    text += on_trial(*draft.validators, "The input validators accept",
                     "The input validators refuse", style);
  } else {
    text += "No input validator has checked the drawn inputs, so read the draft with care.\n";
  }
  if (draft.reference)
    text += on_trial(*draft.reference, "The reference answers", "The reference fails on", style);
  text += "\nWhat the tests could not tell:\n";
  for (const std::string& doubt : draft.doubts) text += draft_paragraph(doubt, style);
  text += '\n';
  for (const std::string& note : draft.notes) text += "note: " + printable_line(note) + '\n';
  if (draft.save_failure) return text + "The draft was not saved.\n";
  if (draft.file.empty())
    return text + "The draft was not saved. --write saves it as generators/input.yaml.\n";
  return text + fmt::format("Wrote {}\n", printable_line(display_path(draft.file)));
}

}  // namespace judge::report
