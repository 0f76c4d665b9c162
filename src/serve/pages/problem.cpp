// The page of a problem, and what its form sends.

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "serve/pages/frame.hpp"
#include "serve/pages/trial.hpp"

namespace judge::serve {
namespace {

/// A browser sends every line end as CR LF.
std::string as_typed(const std::string& text) { return replace_all(text, "\r\n", "\n"); }

/// Escapes text for the editor. A template would spell out control characters, which would change
/// the program.
std::string editor_html(std::string_view text) {
  std::string html;
  while (!text.empty()) {
    const CodePoint point = first_code_point(text);
    const std::string_view character = text.substr(0, std::max<size_t>(point.size, 1));
    html += printable(character) == character
                ? as_html(character)
                : fmt::format("&#{};", point.size > 0 ? std::uint32_t{point.value} : 0xFFFDU);
    text.remove_prefix(character.size());
  }
  return html;
}

classroom::Draft draft_in(const Form& form) {
  const std::vector<std::string> names = form.all("name");
  const std::vector<std::string> texts = form.all("text");
  if (names.size() != texts.size()) throw std::invalid_argument("a text has no name");
  classroom::Draft draft{.input = as_typed(form.field("input"))};
  for (size_t place = 0; place < names.size(); ++place)
    draft.files.push_back({names[place], as_typed(texts[place])});
  return draft;
}

/// The files that the form holds. Typed work is first saved as a draft, so that a refusal loses
/// nothing.
std::vector<File> work_in(const Call& call, bool takes_uploads) {
  if (takes_uploads) return call.form.files;
  classroom::Draft draft = draft_in(call.form);
  try {
    if (!draft.files.empty()) app::save_draft(call.service, call.account(), call.problem(), draft);
  } catch (const Error&) {
    // A full disk is ignored here, since handing in reports it.
  }
  std::erase_if(draft.files, [](const File& file) { return trim(file.content).empty(); });
  return draft.files;
}

Json editor_values(const Call& call, const app::Workplace& place) {
  const app::ServedProblem& served = *place.standing.served;
  std::vector<File> files = place.draft.files;
  const std::vector<app::Starter>& choices =
      served.starters.empty() ? served.blanks : served.starters;
  const auto chosen = static_cast<size_t>(parse_integer(call.query.field("start")).value_or(0));
  const bool starts_again = chosen > 0 && chosen <= served.starters.size();
  if (starts_again) files = served.starters[chosen - 1].files;
  if (files.empty())
    files = choices.empty() ? std::vector<File>{{served.entry.id + ".cpp"}} : choices.front().files;

  Json languages = Json::array();
  for (const app::Starter& blank :
       files.size() == 1 ? served.blanks : std::vector<app::Starter>()) {
    const std::string& name = blank.files.front().name;
    languages.push_back(
        {{"value", name}, {"language", blank.language}, {"is_chosen", name == files.front().name}});
  }
  Json starters = Json::array();
  const std::string address = problem_address({served.entry.id, place.standing.assignment});
  for (const app::Starter& starter : served.starters) {
    starters.push_back(
        {{"language", served.starters.size() > 1 ? starter.language : ""},
         {"href", fmt::format("{}{}start={}#work", address, contains(address, '?') ? '&' : '?',
                              starters.size() + 1)}});
  }
  Json panes = Json::array();
  for (const File& file : files)
    panes.push_back(
        {{"place", panes.size() + 1}, {"name", file.name}, {"text", editor_html(file.content)}});
  return {{"has_languages", !languages.empty()},
          {"languages", std::move(languages)},
          {"starters", std::move(starters)},
          {"starts_again", starts_again && !place.draft.files.empty()},
          {"panes", std::move(panes)},
          {"input", editor_html(place.draft.input)}};
}

}  // namespace

Response show_problem(const Call& call) {
  const app::Workplace place = app::open_workplace(call.service, call.account(), call.problem());
  const app::ServedProblem& served = *place.standing.served;
  const app::ProblemName name{served.entry.id, place.standing.assignment};
  const auto download_values = [&](const File& file) {
    return Json{{"name", file.name},
                {"href", fmt::format("{}?name={}", problem_address({name.id}, "/file"),
                                     in_address(file.name))}};
  };
  Json values = standing_values(place.standing);
  values.update(editor_values(call, place));
  values.update(own_input_values(served));
  values.update({{"has_formulas", served.statement.has_formulas()},
                 {"statement_language", served.statement.language},
                 {"statement", served.statement.body},
                 {"limits", served.statement.limits},
                 {"samples", served.statement.samples},
                 {"is_broken", !served.fault.empty()},
                 {"has_downloads", !served.downloads.empty()},
                 {"downloads", report::json_list(served.downloads, download_values)},
                 {"obstacle", place.obstacle},
                 {"replaces_work", place.standing.rule == course::AttemptRule::latest &&
                                       !place.standing.attempts.empty()},
                 {"hand_in_href", problem_address(name, "/submissions")},
                 {"trial_href", problem_address(name, "/trial")},
                 {"draft_href", problem_address(name, "/draft")},
                 {"trial", trial_values(place.trial)}});
  if (values["is_waiting"] || (place.trial && !place.trial->result)) values["refresh"] = 400;
  return page(call, "problem", served.title(), std::move(values));
}

Response show_problem_file(const Call& call) {
  return attachment(
      app::download(call.service, call.account(), call.problem(), call.query.field("name")));
}

Response take_draft(const Call& call) {
  app::save_draft(call.service, call.account(), call.problem(), draft_in(call.form));
  return {204};
}

Response take_trial(const Call& call) {
  app::try_out(call.service, call.account(), call.problem(),
               work_in(call, !call.form.files.empty()), as_typed(call.form.field("input")));
  return redirect(problem_address(call.problem()) + "#trial");
}

Response take_submission(const Call& call) {
  const bool is_typed = call.form.field("source") == "editor";
  const std::vector<File> files = work_in(call, !is_typed);
  if (is_typed && !call.form.files.empty()) {
    throw app::Refusal(
        app::Refusal::Kind::invalid,
        "You chose files, but pressed the editor's button, so it is not clear which you mean.");
  }
  return redirect(submission_address(
      app::hand_in(call.service, call.account(), call.problem(), files, call.request.time).number));
}

}  // namespace judge::serve
