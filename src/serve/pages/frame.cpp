#include "serve/pages/frame.hpp"

#include <fmt/core.h>

#include "base/strings.hpp"
#include "export/assets.hpp"
#include "report/html/assets.hpp"
#include "report/html/html.hpp"
#include "report/json/json.hpp"
#include "report/style.hpp"
#include "report/words.hpp"

namespace judge::embedded {
std::vector<File> site_files();
}

namespace judge::serve {
namespace {

constexpr const char* html_type = "text/html; charset=utf-8";

/// The templates have their partials filled in.
const std::string& site_file(const std::string& name) {
  static const std::map<std::string, std::string> files = [] {
    std::map<std::string, std::string> all;
    for (const File& file : embedded::site_files()) all[file.name] = file.content;
    for (auto& [key, text] : all) {
      for (const std::string partial : {"history", "terms", "outcome", "run"})
        text = replace_all(text, fmt::format("{{{{>{}}}}}", partial),
                           all.at(fmt::format("{}.mustache", partial)));
    }
    return all;
  }();
  return files.at(name);
}

/// The assets' addresses hold this version, so that browsers can cache them safely.
const std::string& assets_version() {
  static const std::string version = sha256(engine::host::build_id()).hex().substr(0, 8);
  return version;
}

std::string asset_text(const std::string& name) {
  if (name == "site.js") return site_file(name);
  if (name == "site.css")
    return fmt::format("{}{}{}", embedded::page_css(), embedded::statement_css(), site_file(name));
  if (name == "formulas.js") return app::formula_script();
  if (name == "formulas.css") return app::formula_style();
  throw app::Refusal::not_found();
}

std::string outcome_in_words(const app::AttemptLine& line) {
  if (line.status != app::Status::done)
    return line.status == app::Status::queued ? "waiting" : "being judged";
  if (!line.verdict) return "received";
  if (line.feedback == course::Feedback::full || line.verdict == Verdict::ce ||
      line.verdict == Verdict::je)
    return std::string(in_words(*line.verdict));
  return line.verdict == Verdict::ac ? "passes the samples"
                                     : fmt::format("{} on a sample", in_words(*line.verdict));
}

std::string lateness_rule(const course::Deadline& deadline) {
  std::vector<std::string> sentences;
  if (deadline.per_day > 0) {
    sentences.push_back(fmt::format("Each day late costs {} of {}.",
                                    course::as_percentage(deadline.per_day),
                                    deadline.of_score ? "your score" : "the points"));
  }
  if (deadline.max_days == 0) sentences.emplace_back("Late work earns nothing.");
  if (deadline.max_days > 0) {
    sentences.push_back(
        fmt::format("Work that is more than {} late earns nothing.",
                    count_of(static_cast<size_t>(deadline.max_days.value_or(0)), "day")));
  }
  return join(sentences, " ");
}

}  // namespace

Response page(const Call& call, const std::string& name, const std::string& title, Json values) {
  const std::string course = call.service.edition()->course().title;
  values["token"] = call.token;
  const std::string content = report::fill_template(site_file(name + ".mustache"), values);
  const Json frame{{"title", title},
                   {"course", course.empty() ? "judge" : course},
                   {"person", call.person ? call.person->name : ""},
                   {"is_staff", call.person && call.person->is_staff},
                   {"token", call.token},
                   {"version", assets_version()},
                   {"has_formulas", values.value("has_formulas", false)},
                   {"is_wide", values.value("is_wide", false)},
                   {"reloads", values.value("reloads", false)},
                   {"content", content}};
  return {200, html_type, report::fill_template(site_file("frame.mustache"), frame)};
}

Response refusal_page(const Call& call, unsigned status, const std::string& why) {
  if (call.request.target.starts_with("/api/") ||
      call.request.header("accept") == "application/json")
    return {status, "application/json", report::error_json(Error(why))};
  const bool was_work =
      call.request.method == "POST" && contains(call.request.target, "/submissions");
  const std::string title = status == 401   ? "Sign in"
                            : was_work      ? "Your work was not received"
                            : status == 404 ? "Not found"
                                            : "That did not work";
  const bool is_at_problem = call.request.method == "POST" &&
                             call.request.target.starts_with("/problems/") && !call.subject.empty();
  Response response =
      page(call, status == 401 ? "sign_in" : "refusal", title,
           {{"heading", title},
            {"why", why},
            {"back", is_at_problem ? problem_address(call.problem()) + "#work" : ""}});
  response.status = status;
  return response;
}

Response redirect(const std::string& address) {
  return {.status = 303, .headers = {{"Location", address}}};
}

Response json_answer(unsigned status, const Json& keys) {
  return {status, "application/json", report::json_text(report::json_document(keys))};
}

Response attachment(const File& file) {
  return {200,
          "application/octet-stream",
          file.content,
          {{"Content-Disposition",
            "attachment; filename*=UTF-8''" + in_address(fs::path(file.name).filename())}}};
}

Response show_asset(const Call& call) {
  return {
      200,
      call.subject.ends_with(".js") ? "text/javascript; charset=utf-8" : "text/css; charset=utf-8",
      asset_text(call.subject),
      {{"Cache-Control", "public, max-age=604800"}}};
}

std::string problem_address(const app::ProblemName& problem, const std::string& more) {
  return fmt::format(
      "/problems/{}{}{}{}", in_address(problem.id), more,
      problem.assignment.empty() ? "" : "?assignment=", in_address(problem.assignment));
}

std::string submission_address(std::int64_t number) {
  return fmt::format("/submissions/{}", number);
}

std::string time_in_words(course::Instant time, const course::Zone& zone) {
  return fmt::format("{} ({})", zone.show(time), zone.name());
}

Json line_values(const app::AttemptLine& line, double points, const course::Zone& zone) {
  return {{"number", line.attempt.number},
          {"href", submission_address(line.attempt.number)},
          {"time", zone.show(line.attempt.time)},
          {"files", line.attempt.name},
          {"is_pending", line.status != app::Status::done},
          {"verdict", line.verdict ? to_string(*line.verdict) : ""},
          {"words", outcome_in_words(line)},
          {"score", line.score ? report::format_score(*line.score, points) : ""},
          {"points", report::format_points(points)},
          {"lateness", line.lateness},
          {"counts", line.counts}};
}

Json standing_values(const app::Standing& standing) {
  const app::Window& window = standing.window;
  const course::Opening& opening = window.opening;
  const CourseProblem& entry = standing.served->entry;
  Json history = Json::array();
  Json counted;
  bool is_waiting = false;
  for (const app::AttemptLine& line : standing.attempts) {
    history.insert(history.begin(), line_values(line, entry.points, opening.zone));
    history.front()["ordinal"] = history.size();
    if (&line == standing.foremost_attempt()) counted = history.front();
    is_waiting = is_waiting || line.status != app::Status::done;
  }
  const bool closes_later =
      opening.closes && window.deadline && opening.closes != window.deadline->due;
  const size_t used = standing.attempts.size();
  return {
      {"problem", entry.id},
      {"problem_title", standing.served->title()},
      {"problem_href", problem_address({entry.id, standing.assignment})},
      {"assignment", standing.assignment},
      {"points", report::format_points(entry.points)},
      {"mark", standing.mark ? report::format_score(*standing.mark, entry.points) : ""},
      {"is_excused", standing.is_excused},
      {"due", window.deadline ? time_in_words(window.deadline->due, opening.zone) : ""},
      {"due_label", opening.closes && !closes_later ? "Closes" : "Due"},
      {"closes",
       closes_later ? time_in_words(opening.closes.value_or(course::Instant()), opening.zone) : ""},
      {"has_closed", standing.has_closed},
      {"is_past_due", standing.is_past_deadline},
      {"lateness_rule", window.deadline ? lateness_rule(*window.deadline) : ""},
      {"attempts_used",
       opening.max_attempts ? fmt::format("{} of {}", used, *opening.max_attempts) : ""},
      {"rule", course::attempt_rule_names()[static_cast<size_t>(standing.rule)]},
      {"zone", opening.zone.name()},
      {"has_history", used > 0},
      {"is_waiting", is_waiting},
      {"counted", std::move(counted)},
      {"history", std::move(history)}};
}

}  // namespace judge::serve
