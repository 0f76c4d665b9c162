#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/text/text.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

/// Lines of a status, a name and a text that wraps, since a remedy must never be cut.
class FindingList {
 public:
  explicit FindingList(const Style& style) : style_(style) {}

  void heading(std::string_view title) {
    text_ += (text_.empty() ? "" : "\n") + paint(title, Ink::bold, style_) + "\n";
  }

  void add(const engine::Finding& finding, const std::string& name, const std::string& message) {
    constexpr Ink inks[] = {Ink::good, Ink::doubtful, Ink::doubtful, Ink::bad};
    const std::string label = fit(printable_line(name), name_width - 1);
    text_ += "  " + paint(fmt::format("{:{}}", status_name(finding.status), status_width),
                          inks[static_cast<int>(finding.status)], style_);
    text_ += label + std::string(name_width - display_width(label), ' ');
    add_wrapped(message);
    if (finding.remedy.empty()) return;
    text_.append(indent, ' ');
    add_wrapped(finding.remedy);
  }

  const std::string& text() const { return text_; }

 private:
  static constexpr size_t status_width = 9;
  static constexpr size_t name_width = 15;
  static constexpr size_t indent = 2 + status_width + name_width;

  void add_wrapped(const std::string& message) {
    const size_t width = style_.width - std::min(style_.width, indent);
    text_ += replace_all(wrapped(printable(message), width), "\n", "\n" + std::string(indent, ' '));
    text_ += '\n';
  }

  const Style& style_;
  std::string text_;
};

std::string describe_language(const engine::LanguageFinding& language) {
  std::vector<std::string> parts;
  if (language.finding.status != engine::Finding::Status::ok)
    parts.push_back(language.finding.message);
  if (!language.version.empty()) parts.push_back(language.version);
  if (!language.path.empty()) parts.push_back(language.path);
  return join(parts, " · ");
}

std::string conclusion_of(const engine::Checkup& checkup, const Style& style) {
  if (!checkup.level) {
    const bool another_works = std::ranges::any_of(
        checkup.levels,
        [](const engine::Finding& level) { return level.status == engine::Finding::Status::ok; });
    return paint("Grading is not possible: ", Ink::bad, style) +
           (another_works ? "that level does not work. Leave --sandbox out."
                          : "no sandbox works. For programs that you trust, use --sandbox none.");
  }
  if (!checkup.can_grade()) {
    return paint("Grading is not possible: ", Ink::bad, style) + "no language works.";
  }
  return paint("Grading is possible: ", Ink::good, style) +
         fmt::format("{} of {}, {}.", checkup.working_languages(),
                     count_of(checkup.languages.size(), "language"),
                     checkup.level == sandbox::Level::none
                         ? paint("with NO SANDBOX", Ink::alarm, style)
                         : fmt::format("at the {} level", to_string(*checkup.level)));
}

}  // namespace

std::string render_checkup(const engine::Checkup& checkup, const Style& style) {
  FindingList list(style);
  list.heading("Sandbox");
  for (const engine::Finding& level : checkup.levels) {
    const bool is_used = checkup.level && to_string(*checkup.level) == level.id;
    list.add(level, level.id, level.message + (is_used ? " (in use)" : ""));
  }
  list.heading("Languages");
  for (const engine::LanguageFinding& language : checkup.languages) {
    list.add(language.finding, language.name, describe_language(language));
  }
  if (!checkup.diagnosis.empty()) list.heading("Diagnosis");
  for (const engine::Finding& finding : checkup.diagnosis) {
    const auto id_of = [](const engine::LanguageFinding& language) { return language.finding.id; };
    list.add(finding, std::ranges::find(checkup.languages, finding.id, id_of)->name,
             finding.message);
  }
  if (!checkup.frameworks.empty()) list.heading("Test frameworks");
  for (const engine::Finding& finding : checkup.frameworks) {
    list.add(finding, finding.id, finding.message);
  }
  list.heading("Host");
  for (const engine::Finding& finding : checkup.host)
    list.add(finding, finding.id, finding.message);
  return list.text() + "\n" + conclusion_of(checkup, style) + "\n";
}

std::string render_cache(const CacheSummary& cache, const Style& style) {
  const auto& [state, freed] = cache;
  std::string text;
  const auto add = [&](std::string_view label, const std::string& value) {
    text += fmt::format("{}{}\n", paint(fmt::format("{:11}", label), Ink::bold, style),
                        printable_line(value));
  };
  if (freed) add("Freed", to_string(*freed));
  add("Place", state.folder);
  add("Size", to_string(state.size()));
  add("Cap", to_string(state.cap));
  add("Entries", count_of(state.entries, "build or result", "builds and results"));
  if (state.generated > 0) {
    add("Generated", fmt::format("{} of tests for {}", to_string(state.generated_size),
                                 count_of(state.generated, "read-only package")));
  }
  if (!state.trouble.empty()) {
    add("Trouble", state.trouble);
    add("", state.remedy);
  }
  return text;
}

std::string render_server(const ServerSummary& server) {
  return printable(fmt::format(
      "Serving {} at {}{}\n\n  Your own link:        {}\n  The students' links:  {}\n\n{}"
      "Ctrl-C stops it, and loses nothing. For the final marks, run: judge grade {}\n",
      count_of(server.students, "student"), server.url,
      server.url == server.listening ? "" : ", through a proxy to " + server.listening,
      server.staff_link, display_path(server.links),
      server.is_private
          ? "Only this machine can reach it. For a class, put it behind a proxy and give --url.\n"
          : "",
      shell_quote(display_path(server.links.parent_path()))));
}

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
