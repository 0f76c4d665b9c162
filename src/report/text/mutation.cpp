#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/text/terminal.hpp"
#include "report/text/text.hpp"

namespace judge::report {
namespace {

using authoring::MutationResult;
using authoring::Survivor;

std::string survivor_line(const Survivor& survivor) {
  return fmt::format("{}:{}:{}: {}", printable_line(survivor.file), survivor.line, survivor.column,
                     survivor.change);
}

std::string render_change(const std::string& title, const Survivor& survivor, const Style& style) {
  return fmt::format("{} {}\n  {}\n  {}\n", title, survivor_line(survivor),
                     paint(fit("- " + survivor.before, style.width - 2), Ink::dim, style),
                     fit("+ " + survivor.after, style.width - 2));
}

std::string render_hole(const Survivor& hole, const Style& style) {
  const authoring::Counterexample& witness = hole.witness.value();
  return render_change(
             hole.is_mended ? paint("Mended:", Ink::good, style) : paint("Hole:", Ink::bad, style),
             hole, style) +
         render_block(fmt::format("{} on this input", to_string(hole.verdict)),
                      excerpt(witness.input), style) +
         fit("  " + witness.message, style.width) + "\n";
}

std::string render_harmless(const MutationResult& result, Survivor::Kind kind, const Style& style) {
  std::string lines;
  size_t runs = 0;
  for (const Survivor& survivor : result.survivors) {
    if (survivor.kind != kind) continue;
    lines += fit("  " + survivor_line(survivor), style.width) + "\n";
    runs = std::max(runs, survivor.runs);
  }
  if (lines.empty() || result.has_unit_tests) return {};
  const std::string inputs = count_of(runs, "input");
  const std::string title = kind == Survivor::Kind::equivalent
                                ? fmt::format("Equivalent, since they pass on all {}:", inputs)
                                : fmt::format("No witness found{}. They may be harmless:",
                                              runs > 0 ? " in " + inputs : "");
  return paint(title, Ink::bold, style) + "\n" + lines;
}

std::string render_added(const MutationResult& result, const Style& style) {
  if (result.added.empty()) return {};
  std::string text = paint("Added to the tests:", Ink::bold, style) + "\n";
  for (const authoring::AddedTest& test : result.added) {
    const std::string input = printable_line(trim(test.input), 200);
    text += fit(fmt::format("  {}  {}", printable_line(test.name), input), style.width) + "\n";
  }
  return text;
}

std::string render_mutation_outcome(const MutationResult& result, const std::string& fix_command,
                                    const Style& style) {
  std::string text = fmt::format("{} killed {} of {}", count_of(result.tests, "test"),
                                 result.killed, count_of(result.mutants, "mutant"));
  if (result.not_compiled > 0)
    text += fmt::format(" ({} more did not compile)", result.not_compiled);
  text += ".\n";
  if (const size_t holes = result.open_holes(); holes > 0) {
    text += paint(count_of(holes, "hole") + " in the tests.", Ink::bad, style);
    return text + (fix_command.empty() ? "" : " To add tests for them: " + fix_command) + "\n";
  }
  if (!result.survivors.empty() && result.has_unit_tests && result.errors.empty()) {
    return text +
           paint(count_of(result.survivors.size(), "mutant") + " passed every case.", Ink::doubtful,
                 style) +
           " Add a case for each that is a real mistake.\n";
  }
  if (!result.survivors.empty() && result.survivors.front().runs == 0 && result.errors.empty()) {
    return text +
           paint(count_of(result.survivors.size(), "survivor") + " could not be examined.",
                 Ink::doubtful, style) +
           "\n";
  }
  if (!result.errors.empty())
    return text + paint("Not every mutant could be judged.", Ink::bad, style) + "\n";
  return text +
         paint(result.added.empty() ? "No hole was found." : "Every hole is mended.", Ink::good,
               style) +
         "\n";
}

}  // namespace

std::string render_mutation(const MutationResult& result, const std::string& fix_command,
                            const Style& style) {
  std::vector<std::string> sections{
      fmt::format("{} · mistakes in {} · {}\n",
                  paint(printable_line(result.problem), Ink::bold, style),
                  printable_line(result.reference), render_sandbox(result.sandbox, style)),
      render_harmless(result, Survivor::Kind::equivalent, style),
      render_harmless(result, Survivor::Kind::no_witness, style)};
  for (const Survivor& survivor : result.survivors) {
    if (survivor.witness) sections.push_back(render_hole(survivor, style));
    if (result.has_unit_tests)
      sections.push_back(
          render_change(paint("Not caught:", Ink::doubtful, style), survivor, style));
  }
  std::string errors;
  for (const std::string& error : result.errors) {
    errors += fmt::format("{} {}\n", paint("error:", Ink::bad, style), error);
  }
  sections.insert(sections.end(),
                  {render_added(result, style), errors, render_notes(result.notes, style),
                   render_mutation_outcome(result, fix_command, style)});
  return join_sections(std::move(sections));
}

}  // namespace judge::report
